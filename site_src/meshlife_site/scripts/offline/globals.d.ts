/** Every file of the hosted site. The build writes this ahead of the service worker's code. */
declare const PRECACHE: { url: string; revision: string | null; integrity?: string }[];

declare function skipWaiting(): Promise<void>;

// What the Python session sends. See meshlife/page.

type Swatch = [label: string, colour: string];

interface Colouring {
  classes: Uint8Array;
  legend: Swatch[];
  cells?: Float64Array | null;
  remark?: string;
}

interface Frame extends Colouring {
  generation: number;
  population: number;
  changed: number;
  levels: number[];
  span: number;
  plots: { series: string; levels: string } | null;
  inspection?: { cell: number; html: string; rings: Int32Array[] } | null;
}

interface World {
  link: string;
  address: string;
  space: {
    key: string;
    kind: "voronoi" | "square" | "hexagonal";
    description: string;
    size: number;
    sides: number;
    shape: number[];
    fields: Record<string, string>;
  };
  law: {
    levels: { notation: string; rows: number[][]; reachable: number[]; warning: string; meaning: string }[];
    gates: { radius: number; threshold: number; size: number; sentence: string }[];
    composition: string;
  };
  start: { kind: string; seed: string; density: number; painted: boolean };
  advice: { on: string; bar: number; gens: number } | null;
}

interface TilingData {
  corners: Float32Array;
  starts: Int32Array;
  centres: Float32Array;
  extent: [number, number] | null;
  repeats: {
    across: [number, number];
    down: [number, number];
    columns: number;
    rows: number;
    origin: number;
  } | null;
}

interface View {
  name: string;
  gens?: number;
  cell?: number;
  at?: number;
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

declare module "gifenc" {
  export function quantize(rgba: Uint8ClampedArray, colours: number): number[][];
  export function applyPalette(rgba: Uint8ClampedArray, palette: number[][]): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}

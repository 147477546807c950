/** Has a service worker keep a hosted site for later visits. Where it cannot, the site works as before. */
export async function keepForOffline() {
  const isHostedFolder = location.protocol.startsWith("http") && meshlife.parts[0].url !== null;
  if (!isHostedFolder) return;
  try {
    const registration = await navigator.serviceWorker?.register("service-worker.js");
    if (registration?.active && navigator.onLine) await registration.update();
  } catch (error) {
    console.info("The site is not kept for use offline:", error);
  }
}

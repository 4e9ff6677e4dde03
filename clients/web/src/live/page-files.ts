/** Has the service worker keep this page's own files, so that a reload works without the server. */
import { serverUrl } from "./seat";

export async function keepPageFiles(): Promise<void> {
  // Browsers have service workers only on https and localhost.
  if (!("serviceWorker" in navigator)) return;
  const scripts = [...document.scripts].map(({ src }) => src);
  const styles = [...document.querySelectorAll<HTMLLinkElement>("link[rel=stylesheet]")].map(
    ({ href }) => href,
  );
  try {
    await navigator.serviceWorker.register(new URL("service-worker.js", serverUrl()));
  } catch {
    // The server is out of reach, or the browser allows none, as in some private windows. The page works without.
    return;
  }
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage({ page: location.origin + location.pathname, assets: [...scripts, ...styles] });
}

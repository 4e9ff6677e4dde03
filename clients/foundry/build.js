/** Bundles the Foundry module. The server adds the manifest, which holds its address. */
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { replace, STATIC } from "../scripts/bundle.js";

export default async function buildFoundry() {
  const { outputFiles } = await build({
    entryPoints: { hitpool: fileURLToPath(new URL("src/main.ts", import.meta.url)) },
    outdir: path.join(STATIC, "foundry"),
    bundle: true,
    format: "esm",
    target: "es2022",
    // Not minified: Foundry names an application's hooks after its class, and its users report stack traces.
    write: false,
  });
  await Promise.all(outputFiles.map((file) => replace(file.path, file.contents)));
}

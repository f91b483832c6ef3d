// Runs the teahouse binary in a folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ANSWER = "足不出户";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const BINARY = process.env.TEAHOUSE ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/teahouse");
const CONFIG = "games.idiom.answers_file = 'answers.txt'\nlimits.actions_per_minute = 0\n";

export class Bot {
  url = "http://127.0.0.1:0/";
  #folder = mkdtempSync(join(tmpdir(), "teahouse-"));
  #process;

  /** Starts it on a free port, and after that on the same one. */
  async start() {
    writeFileSync(join(this.#folder, "answers.txt"), ANSWER);
    writeFileSync(join(this.#folder, "teahouse.toml"), `${CONFIG}http.listen = '${new URL(this.url).host}'\n`);
    const options = { cwd: this.#folder, env: { RUST_LOG: "warn" }, stdio: ["ignore", "pipe", "inherit"] };
    this.#process = spawn(BINARY, ["--config", "teahouse.toml"], options);
    await once(this.#process, "spawn");
    for await (const line of createInterface(this.#process.stdout)) {
      this.url = line.match(/http:\S+/)[0];
      return;
    }
    throw new Error("the bot ended without printing its address");
  }

  async kill() {
    if (this.#process.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }
}

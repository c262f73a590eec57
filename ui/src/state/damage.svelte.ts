// Whether the memory folder needs mending. While it does, what fails for that reason keeps quiet.
import { invoke } from "@tauri-apps/api/core";
import { app } from "./app.svelte";
import { health } from "./health.svelte";

class Damage {
  isFound = $state(false);
  isMending = $state(false);

  async look(): Promise<void> {
    this.isFound = await invoke<boolean>("needs_mending");
  }

  readonly mend = async (): Promise<void> => {
    this.isMending = true;
    const done = await app.change(() => invoke<string[]>("mend_folder"));
    await health.check(app.connections.map(({ target }) => target));
    await this.look().finally(() => (this.isMending = false));
    if (done) app.tell("The memory folder is mended, with every memory kept.");
  };
}

export const damage = new Damage();

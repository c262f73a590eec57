// Chat history: the offer, and the reading that follows it. Its commands are in window/history.rs.
import { invoke } from "@tauri-apps/api/core";
import { asFailure } from "../../api";
import type { EarlierChats, SavedChat } from "../../bindings";
import { count } from "../../logic/words";
import { app } from "../../state/app.svelte";
import { Task } from "../../state/task.svelte";

class History {
  earlier = $state.raw<EarlierChats | null>(null);
  readonly task = new Task();

  async look(): Promise<void> {
    // Nobody asked for this look. Damaged settings, which stop it, are shown by Home.
    this.earlier = await invoke<EarlierChats>("earlier_chats").catch(() => null);
  }

  /** With the number of an import's plan, it reads the chats of that plan's exports. */
  async accept(plan: number | null = null): Promise<boolean> {
    try {
      const read = await this.task.run("reading", (progress) =>
        invoke<number>("accept_history", { import: plan, progress }),
      );
      app.tell(
        this.task.wasCancelled
          ? `Stopped after ${count(read, "chat")}. ${plan === null ? "The rest are read when your next chat starts." : "Choose the file again for the rest."}`
          : `Chat history is on, and ${count(read, "chat was", "chats were")} added.`,
      );
      return true;
    } catch (error) {
      app.failure = asFailure(error);
      return false;
    } finally {
      await Promise.all([this.look(), app.refresh()]);
    }
  }

  async decline(): Promise<void> {
    await app.attempt(() => invoke("decline_history"));
    await this.look();
  }

  saved(limit: number): Promise<SavedChat[]> {
    return invoke<SavedChat[]>("saved_chats", { limit });
  }

  delete(id: string): Promise<boolean> {
    return invoke<boolean>("delete_chat", { id });
  }
}

export const history = new History();

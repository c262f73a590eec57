//! Automatic recall. It only reads: no memory changes, and no commit is made.

use crate::error::Result;
use crate::recall::{Delivery, HookOptions, Recalled, Selection, Shown};
use crate::store::Store;

impl Store {
    pub fn recall_for_prompt(&self, prompt: &str, options: &HookOptions) -> Result<Recalled> {
        Ok(self.present(self.select_for_prompt(prompt, options)?, options))
    }

    pub fn recall_for_chat_start(&self, options: &HookOptions) -> Result<Recalled> {
        Ok(self.present(self.select_for_chat_start(options)?, options))
    }

    pub fn select_for_prompt(&self, prompt: &str, options: &HookOptions) -> Result<Selection> {
        self.select_uncarried(prompt, options, &|_| false)
    }

    /// `select_for_prompt`, for a request that already carries the memories at some paths.
    pub fn select_uncarried(
        &self,
        prompt: &str,
        options: &HookOptions,
        is_carried: &dyn Fn(&str) -> bool,
    ) -> Result<Selection> {
        let view = self.view_from(options.cwd)?;
        Selection::for_prompt(&self.folder, self.now(), &view, prompt, options, is_carried)
    }

    /// This project's memories, the user's preferences and open tasks. In a small store it also picks up hand edits.
    pub fn select_for_chat_start(&self, options: &HookOptions) -> Result<Selection> {
        let view = self.view_from(options.cwd)?;
        Selection::for_chat_start(&self.folder, self.now(), &view, options)
    }

    /// The text for as many as fit and are new to the chat. The chat is not given those again, but
    /// they count as no use.
    pub fn present(&self, selection: Selection, options: &HookOptions) -> Recalled {
        let (recalled, delivery) = self.render(selection, options);
        // At worst a memory is repeated, which is better than withholding it.
        _ = self.delivered(delivery.uncounted());
        recalled
    }

    /// `present`, for a caller that will say whether the text was `delivered`.
    pub fn render(&self, selection: Selection, options: &HookOptions) -> (Recalled, Delivery) {
        selection.into_words(&self.folder, options)
    }

    pub fn delivered(&self, delivery: Delivery) -> Result<()> {
        delivery.record(&self.folder)
    }

    /// Lets memories be given again, as after a compaction.
    pub fn forget_shown(&self, session_id: &str) -> Result<()> {
        Shown::forget(&self.folder, session_id)
    }

    /// The memories that `prompt` nominates, with all that the floor would know of each.
    pub fn weigh_prompt(&self, prompt: &str) -> Result<Vec<crate::Weighed>> {
        let wall = self.view()?.unasked(prompt)?;
        self.with_index(|index| crate::rank::weigh(index, &self.folder, prompt, &wall))
    }
}

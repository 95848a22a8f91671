//! Drafts: a property's first failing case goes into the corpus as soon as it is found, so that not
//! even `kill -9` loses it. Its shrunk form replaces it.

use std::path::Path;
use std::sync::PoisonError;

use super::Run;
use crate::check::explain::Failure;
use crate::check::{Counterexample, Options, corpus};

impl Run<'_> {
    pub(super) fn save_draft(&self, failure: &Failure) {
        let Options { corpus: Some(folder), expect_failure, .. } = &self.options else { return };
        let mut drafts = self.drafts.lock().unwrap_or_else(PoisonError::into_inner);
        drafts.entry(failure.property.clone()).or_insert_with(|| {
            // If this fails, so will saving the shrunk form, and that is reported.
            let saved = corpus::store(
                folder,
                &self.blank.reduction,
                &failure.unexplained(),
                *expect_failure,
            );
            saved.ok().filter(|saved| saved.is_new).map(|saved| saved.path)
        });
    }

    /// Saves a counterexample in place of its draft.
    pub(super) fn save(&self, found: &mut Counterexample) {
        let Options { corpus: Some(folder), expect_failure, .. } = &self.options else { return };
        match corpus::store(folder, &self.blank.reduction, found, *expect_failure) {
            Ok(saved) => {
                self.discard_draft(&found.property, Some(&saved.path));
                found.saved_as = Some(saved.path.display().to_string());
            }
            Err(error) => found.not_saved = Some(error.to_string()),
        }
    }

    pub(super) fn discard_draft(&self, property: &str, unless_it_is: Option<&Path>) {
        let draft = self.drafts.lock().unwrap_or_else(PoisonError::into_inner).remove(property);
        if let Some(draft) = draft.flatten().filter(|draft| Some(draft.as_path()) != unless_it_is) {
            // A draft that stays behind is only one more case to replay.
            let _ = std::fs::remove_file(draft);
        }
    }
}

//! What can happen to a session, and what it says in return.

use super::{Change, Draft, FieldId, Kind, TableId};

/// Something that the user or the worker did.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Type {
        name: String,
        text: String,
    },
    /// The user left a field or let go of its slider, so the next edit is a new step of undo.
    EndTyping,
    Apply(Change),
    /// Like `Type`, for a paste's mark, and always a step of undo.
    Paste {
        name: String,
        text: String,
    },
    Preset(String),
    AddTable,
    CopyTable(TableId),
    RemoveTable(TableId),
    /// The address changed. Back and Forward return to a `visit` that is known, and a link from
    /// outside starts a new one.
    OpenLink {
        fragment: String,
        visit: u64,
    },
    /// Takes only the tab or the view from a link, so that what was typed since stays.
    GoTo(String),
    Import {
        draft: Draft,
        problems: Vec<String>,
    },
    /// What the worker found to follow from the draft that it was `asked` about, such as the
    /// definition that is to travel in the link. It is part of the edit that led to it.
    Adopt {
        change: Change,
        asked: Draft,
    },
    Undo,
    Redo,
    Notify(Option<Notice>),
}

impl Action {
    /// Whether it is a keystroke or a slider's move. A choice from a list is not.
    pub fn is_typing(&self) -> bool {
        let Self::Type { name, .. } = self else { return false };
        !matches!(FieldId::named(name).map(|id| id.field().kind), Some(Kind::Choice(_)))
    }
}

/// The message at the foot of the page.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Undoable(String),
    Done(String),
    Problem(String),
    /// A paste or a file was refused, and the box is as it was.
    BadPaste(String),
    /// About fields that cannot be read. It goes once any of them is mended.
    BadFields(String),
    /// The opening example's hidden values have gone, and the change brings them back.
    OwnPlan(String, Change),
    /// The plan has outgrown a link, and the JSON export is offered instead.
    TooLongForALink,
    /// The browser has no clipboard to give, so this text is shown to be copied by hand.
    Uncopied(String),
}

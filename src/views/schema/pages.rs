//! A long list a page at a time, since hundreds of controls would slow every edit.

use crate::plan::scenario::{Change, Draft};
use crate::views::Block;

/// The items on the page whose number is in the control `name`, and buttons for the others.
pub fn page_of<'i, T>(
    items: &'i [T],
    length: usize,
    draft: &Draft,
    name: &str,
) -> (&'i [T], Option<Block>) {
    let pages: Vec<&[T]> = items.chunks(length).collect();
    let Some(last) = pages.len().checked_sub(1).filter(|last| *last > 0) else {
        return (items, None);
    };
    let number = draft.text(name).parse().unwrap_or(0).min(last);
    let turn = |label, to: usize| Change::new(label).edit(name, &to.to_string());
    let turns = [
        number.checked_sub(1).map(|earlier| turn("Earlier tables", earlier)),
        (number < last).then(|| turn("Later tables", number + 1)),
    ];
    let (first, shown) = (number * length, pages[number]);
    let text = format!("Tables {} to {} of {}.", first + 1, first + shown.len(), items.len());
    (shown, Some(Block::Offer(text, turns.into_iter().flatten().collect())))
}

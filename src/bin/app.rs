//! The page alone, which is all that the Overview needs.

// The library exports `showPage`, and is linked only if it is named.
use ringsize as _;

fn main() {}

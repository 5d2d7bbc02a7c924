//! Java's report of an index out of range, which students paste where a board should be.

use memchr::memmem;

use super::Fault;
use super::text::{integer, lines};

const EDGE_EXAMPLE: &str = "`life --example bug-edge-index`";
const SWAP_EXAMPLE: &str = "`life --example bug-tall`";

/// What the crash says about the student's code, if the text holds one.
pub(super) fn explain(text: &[u8]) -> Option<Fault> {
    const NAME: &[u8] = b"IndexOutOfBoundsException";
    let after_name = &text[memmem::find(text, NAME)? + NAME.len()..];
    let details = lines(after_name).next().map_or(after_name, |line| line.text);
    // Java prints "Index 7 out of bounds for length 5". Java 8 prints "7", or "Index: 7, Size: 5" for a list.
    let mut numbers = details.split(|byte| !byte.is_ascii_digit() && *byte != b'-').filter_map(integer);
    let meaning = match (numbers.next(), numbers.next()) {
        (Some(index), _) if index < 0 => format!(
            "Index {index} is before the array's start, so the code reads past an edge; \
             {EDGE_EXAMPLE} writes a grid that shows it"
        ),
        (Some(index), Some(length)) if index > length => format!(
            "Index {index} is beyond the length of {length}, as when rows and columns are swapped or an id is made \
             with the wrong side; {SWAP_EXAMPLE} writes a grid that shows it"
        ),
        (Some(index), Some(length)) if index == length => format!(
            "Index {index} is just after the array's end. Code that reads past an edge does this, and \
             {EDGE_EXAMPLE} writes a grid that shows it. If that grid runs, rows and columns may be swapped: \
             try {SWAP_EXAMPLE}"
        ),
        _ => format!(
            "Code that reads past an edge does this, and so does code in which rows and columns are swapped; \
             {EDGE_EXAMPLE} and {SWAP_EXAMPLE} write grids that tell which"
        ),
    };
    Some(Fault::new(format!("this is Java's report of an index out of range, not a board. {meaning}")))
}

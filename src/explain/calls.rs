//! Unions and finds as the course's class takes them, and as people type them.

use crate::core::Size;
use crate::core::walkthrough::Operation;
use crate::formats::printable;

const HOW: &str = "Write union 3 7 or find 7 with ids, or union(0, 3, 1, 1) with rows and columns";

/// "union(1, 2, 2, 3)" or "find(1, 2)".
pub(crate) fn written(operation: Operation, size: Size) -> String {
    let cell = |id: usize| format!("{}, {}", id / size.cols, id % size.cols);
    match operation {
        Operation::Union(first, second) => format!("union({}, {})", cell(first), cell(second)),
        Operation::Find(id) | Operation::Collect(id) => format!("find({})", cell(id)),
    }
}

/// "ids 8 and 15" or "id 8".
pub(crate) fn ids(operation: Operation) -> String {
    match operation {
        Operation::Union(first, second) => format!("ids {first} and {second}"),
        Operation::Find(id) | Operation::Collect(id) => format!("id {id}"),
    }
}

/// Takes `union 3 7`, `find(1, 2)`, and several of those in a row. Two bare numbers are a union.
/// The error says what is wrong, with no period at its end.
pub(crate) fn parse(typed: &str, size: Size) -> Result<Vec<Operation>, String> {
    let text = typed.to_lowercase().replace("join", "union").replace(" and ", " ").replace(" with ", " ");
    let text = text.replace("union", ";union").replace("find", ";find");
    let calls = text.split(';').map(|call| call.trim_matches([' ', '\t', '\u{a0}', ',', '.']));
    calls.filter(|call| !call.is_empty()).map(|call| parse_one(call, size)).collect()
}

fn parse_one(call: &str, size: Size) -> Result<Operation, String> {
    let shown = printable(&call.chars().take(40).collect::<String>());
    let (is_find, rest) = (call.starts_with("find"), call.trim_start_matches("union").trim_start_matches("find"));
    let Some(numbers) = numbers_in(rest) else { return Err(format!("\"{shown}\" is no union or find. {HOW}")) };
    let is_two_pairs = rest.matches(',').count() == 1 && !rest.contains('(');
    match (is_find, &numbers[..]) {
        (true, &[only]) => Ok(Operation::Find(id(only, size)?)),
        (true, &[row, col]) => Ok(Operation::Find(id_of_cell(row, col, size)?)),
        (false, &[first, second]) => Ok(Operation::Union(id(first, size)?, id(second, size)?)),
        (false, [_, _, _, _]) if is_two_pairs => {
            Err(format!("\"{shown}\" could be two unions or one. Write union before each, or put cells in brackets"))
        }
        (false, &[row1, col1, row2, col2]) => {
            Ok(Operation::Union(id_of_cell(row1, col1, size)?, id_of_cell(row2, col2, size)?))
        }
        _ => Err(format!("\"{shown}\" has the wrong count of numbers. {HOW}")),
    }
}

/// Whole numbers between spaces, commas and brackets. `None` if there is anything else.
pub(crate) fn numbers_in(text: &str) -> Option<Vec<usize>> {
    let pieces = text.split(|character: char| character.is_whitespace() || ",()[]".contains(character));
    pieces.filter(|piece| !piece.is_empty()).map(|piece| piece.parse().ok()).collect()
}

fn id(id: usize, size: Size) -> Result<usize, String> {
    match id < size.cells() {
        true => Ok(id),
        false => Err(format!("there is no id {id}. This board's ids go from 0 to {}", size.cells() - 1)),
    }
}

pub(crate) fn id_of_cell(row: usize, col: usize, size: Size) -> Result<usize, String> {
    match row < size.rows && col < size.cols {
        true => Ok(row * size.cols + col),
        false => Err(format!("cell ({row}, {col}) is off the board, which has {size}, counted from 0")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size::new(4, 6);

    #[test]
    fn calls_are_read_as_people_type_them_and_as_we_write_them() {
        let (union, find) = (Operation::Union(3, 7), Operation::Find(7));
        for typed in [
            "union 3 7",
            "UNION(3,7)",
            "3 7",
            "join 3 and 7",
            "union (0, 3) (1, 1)",
            "union 0 3 1 1",
            &written(union, SIZE),
        ] {
            assert_eq!(parse(typed, SIZE), Ok(vec![union]), "{typed}");
        }
        for typed in ["3 7; find 7", "union 3 7, find(1, 1)", "Union3,7 Find7."] {
            assert_eq!(parse(typed, SIZE), Ok(vec![union, find]), "{typed}");
        }
        assert_eq!(written(find, SIZE), "find(1, 1)");
    }

    #[test]
    fn a_refusal_says_why() {
        for (typed, reason) in [
            ("union 3 24", "no id 24"),
            ("find 4 0", "off the board"),
            ("union 3", "count of numbers"),
            ("union -3 7", "no union or find"),
            ("onion 3 7", "no union or find"),
            ("union 1 2, 2 3", "two unions or one"),
        ] {
            assert!(parse(typed, SIZE).unwrap_err().contains(reason), "{typed}");
        }
    }
}

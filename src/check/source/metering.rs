//! Makes a copy of the student's file that counts its own steps. Every line keeps its number.

use tree_sitter::Node;

use super::syntax::JavaFile;
use crate::check::Call;
use crate::check::student::EVERY_CELL;

/// The copy has a package of its own, so that one run of the compiler builds it beside the untouched file.
pub(in crate::check) const PACKAGE: &str = "metered";
const STEP: &str = "lifedriver.Meter.step();";

/// Text to put in place of a range of bytes, which is mostly empty.
struct Edit {
    start: usize,
    end: usize,
    text: String,
}

fn insert(at: usize, text: impl Into<String>) -> Edit {
    Edit { start: at, end: at, text: text.into() }
}

pub(in crate::check) fn metered_copy(file: &JavaFile<'_>) -> String {
    let mut edits: Vec<Edit> = file.nodes().into_iter().filter_map(|node| edits_for(file, node)).flatten().collect();
    edits.sort_by_key(|edit| edit.start);
    let mut copy = String::new();
    let mut copied = 0;
    for edit in edits {
        copy.push_str(file.source.get(copied..edit.start).unwrap_or_default());
        copy.push_str(&edit.text);
        copied = edit.end;
    }
    copy + file.source.get(copied..).unwrap_or_default()
}

fn edits_for(file: &JavaFile<'_>, node: Node<'_>) -> Option<Vec<Edit>> {
    match node.kind() {
        "package_declaration" => {
            let line_ends = "\n".repeat(file.text(node).matches('\n').count());
            let text = format!("package {PACKAGE}; import conwaygame.*;{line_ends}");
            Some(vec![Edit { start: node.start_byte(), end: node.end_byte(), text }])
        }
        "while_statement" | "do_statement" | "for_statement" | "enhanced_for_statement" => {
            let body = node.child_by_field_name("body")?;
            Some(vec![insert(body.start_byte(), format!("{{{STEP}")), insert(body.end_byte(), "}")])
        }
        "method_declaration" => {
            let name = file.text(node.child_by_field_name("name")?);
            let has_parameters = node.child_by_field_name("parameters")?.named_child_count() > 0;
            let entry = match call_of_method(name, has_parameters) {
                Some(call) => format!("lifedriver.Meter.enter({});", call.bit()),
                None => STEP.to_owned(),
            };
            Some(vec![insert(node.child_by_field_name("body")?.start_byte() + 1, entry)])
        }
        "method_invocation" => counted_sleep(file, node),
        _ => None,
    }
}

/// The methods that others may rely on.
fn call_of_method(name: &str, has_parameters: bool) -> Option<Call> {
    match name {
        "getCellState" => Some(Call::CellStates(EVERY_CELL)),
        "numOfAliveNeighbors" => Some(Call::NeighborCounts(EVERY_CELL)),
        "computeNewGrid" => Some(Call::ComputeNewGrid),
        "nextGeneration" if !has_parameters => Some(Call::NextGeneration),
        _ => None,
    }
}

/// Passes the length of `Thread.sleep(…)` or `TimeUnit.SECONDS.sleep(…)` through the meter.
fn counted_sleep(file: &JavaFile<'_>, call: Node<'_>) -> Option<Vec<Edit>> {
    let arguments = call.child_by_field_name("arguments")?;
    if file.text(call.child_by_field_name("name")?) != "sleep" || arguments.named_child_count() != 1 {
        return None;
    }
    let owner: String = file.text(call.child_by_field_name("object")?).split_whitespace().collect();
    let unit = match owner.trim_start_matches("java.lang.").trim_start_matches("java.util.concurrent.") {
        "Thread" | "Thread.currentThread()" => String::new(),
        short if short.starts_with("TimeUnit.") => format!("{owner}, "),
        _ => return None,
    };
    let opening = insert(arguments.start_byte() + 1, format!("lifedriver.Meter.sleep({unit}"));
    Some(vec![opening, insert(arguments.end_byte() - 1, ")")])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_loop_call_and_sleep_is_counted_on_its_own_line() {
        let source = "package\nconwaygame; class A { void nextGeneration() {\n\
                      outer: for (;;) while (a) if (b) continue outer; else c(); // while (x)\n\
                      do Thread.sleep(5); while (d); for (int e : f); } abstract int g(); }";
        let expected = "package metered; import conwaygame.*;\n class A { void nextGeneration() {M.enter(8);\n\
                        outer: for (;;) {M.step();while (a) {M.step();if (b) continue outer; else c();}} // while (x)\n\
                        do {M.step();Thread.sleep(M.sleep(5));} while (d); for (int e : f){M.step();;} } abstract int g(); }";
        assert_eq!(metered_copy(&JavaFile::parse(source).unwrap()).replace("lifedriver.Meter", "M"), expected);
    }
}

//! What a student's Java file says, as a parser reads it. Comments and strings never pass for code.

use tree_sitter::{Node, Parser, Tree};

/// The tree of a larger file would take more memory than we allow ourselves.
const MOST_BYTES_PARSED: usize = 512 << 10;

pub(in crate::check) struct JavaFile<'a> {
    pub(super) source: &'a str,
    tree: Tree,
}

impl<'a> JavaFile<'a> {
    /// A file with syntax errors is read as far as it can be.
    pub(in crate::check) fn parse(source: &'a str) -> Option<Self> {
        if source.len() > MOST_BYTES_PARSED {
            return None;
        }
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_java::LANGUAGE.into()).ok()?;
        Some(Self { source, tree: parser.parse(source, None)? })
    }

    /// Every node in the order of the text, each before those inside it.
    pub(super) fn nodes(&self) -> Vec<Node<'_>> {
        let mut nodes = Vec::new();
        let mut cursor = self.tree.walk();
        loop {
            nodes.push(cursor.node());
            if cursor.goto_first_child() {
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return nodes;
                }
            }
        }
    }

    pub(super) fn text(&self, node: Node<'_>) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    fn words(&self) -> Vec<&'a str> {
        let is_word = |node: &Node<'_>| node.child_count() == 0 && !node.kind().ends_with("comment");
        self.nodes().into_iter().filter(is_word).map(|node| self.text(node)).collect()
    }

    /// It goes by the words alone, so that a file with a missing brace still counts.
    pub(in crate::check) fn declares_class(&self, name: &str) -> bool {
        self.words().windows(2).any(|pair| pair == ["class", name])
    }

    /// Opening a file takes something from `java.io` or `java.nio`.
    pub(in crate::check) fn may_open_files(&self) -> bool {
        self.words().iter().any(|&word| word == "io" || word == "nio")
    }

    /// Such as `java.util.*`.
    pub(in crate::check) fn imports(&self) -> Vec<&'a str> {
        let imports = self.nodes().into_iter().filter(|node| node.kind() == "import_declaration");
        imports.map(|node| self.text(node).trim_start_matches("import").trim_end_matches(';').trim()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_declare_and_import_nothing() {
        let source = "import java.util.*;\n/*\nimport java.io.File;\nclass GameOfLife */\n\
                      class Driver { String name = \"class GameOfLife\"; Object type = GameOfLife.class; }";
        let file = JavaFile::parse(source).unwrap();
        assert_eq!(file.imports(), ["java.util.*"]);
        assert!(file.declares_class("Driver") && !file.declares_class("GameOfLife"));
        assert!(
            JavaFile::parse("public class /* mine */ GameOfLife { void a( {").unwrap().declares_class("GameOfLife")
        );
    }
}

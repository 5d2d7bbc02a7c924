//! What a stop shows and asks, apart from its words.

use std::sync::Arc;

use super::Question;
use crate::core::union_find::Strategy;
use crate::core::walkthrough::Operation;
use crate::core::{Board, Walkthrough};
use crate::explain::{calls, listed, steps};
use crate::picture::Trees;

/// More calls than these are not read out with the question.
const MOST_LISTED: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Subject {
    pub(crate) board: Arc<Board>,
    pub(crate) question: Option<Question>,
    pub(crate) unions: Unions,
}

/// What the union-find stage is to run.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Unions {
    /// The lecturer's own calls. `None` for the handout's scan.
    pub(crate) own: Option<Vec<Operation>>,
    pub(crate) strategy: Strategy,
    pub(crate) is_side_by_side: bool,
}

impl Default for Unions {
    fn default() -> Self {
        Self { own: None, strategy: Strategy::WEIGHTED, is_side_by_side: false }
    }
}

impl Subject {
    pub(crate) fn new(board: Arc<Board>, question: Option<Question>) -> Self {
        Self { board, question, unions: Unions::default() }
    }

    /// The question as the class is asked, with any unions that it has to think through.
    pub(crate) fn in_words(&self) -> Option<String> {
        let question = self.question?.in_words(self.board.size());
        let own =
            self.unions.own.as_ref().filter(|own| !own.is_empty() && !matches!(self.question, Some(Question::Call(_))));
        let Some(own) = own else { return Some(question) };
        let by_ids = |call: &Operation| match call {
            Operation::Union(first, second) => format!("{first} with {second}"),
            Operation::Find(id) | Operation::Collect(id) => format!("find {id}"),
        };
        Some(format!("Join ids {}. {question}", listed(own.iter().map(by_ids), MOST_LISTED)))
    }

    /// One of the lecturer's own calls that is no longer the question is still made.
    pub(crate) fn ask_instead(&mut self, question: Option<Question>) {
        if let (Some(own), Some(Question::Call(call))) =
            (&mut self.unions.own, self.question.filter(|&old| Some(old) != question))
        {
            own.push(call);
        }
        if question.is_some_and(|question| !question.is_about_unions()) {
            self.unions = Unions::default();
        }
        self.question = question;
        // A call that the scan never makes starts from single cells.
        if matches!(question, Some(Question::Call(_))) && self.trees().is_err() {
            self.unions.own.get_or_insert_default();
        }
    }

    pub(crate) fn needs_the_stage(&self) -> bool {
        let is_staged = |question: Question| {
            question.is_about_unions() || matches!(question, Question::Id(_) | Question::RootsTooEarly)
        };
        self.question.is_some_and(is_staged) || self.unions != Unions::default()
    }

    /// The forest after the call that is asked about, or else after all calls. The error says why there is none.
    pub(crate) fn trees(&self) -> Result<Trees, String> {
        if !Walkthrough::suits(&self.board) {
            return Err(format!("the union-find stage takes {}", steps::limits()));
        }
        let asked = if let Some(Question::Call(call)) = self.question { Some(call) } else { None };
        let walkthrough = match &self.unions.own {
            Some(own) => Walkthrough::own(self.board.size(), &[own, asked.as_slice()].concat(), self.unions.strategy),
            None => self.scan_up_to(asked)?,
        };
        let mut trees = Trees::new(Arc::clone(&self.board), walkthrough);
        trees.set_side_by_side(self.unions.is_side_by_side);
        Ok(trees)
    }

    fn scan_up_to(&self, asked: Option<Operation>) -> Result<Walkthrough, String> {
        let mut scan = Walkthrough::new(&self.board);
        scan.set_strategy(self.unions.strategy);
        let Some(asked) = asked else {
            scan.go_to(Walkthrough::END);
            return Ok(scan);
        };
        let in_scan = if let Operation::Find(id) = asked { Operation::Collect(id) } else { asked };
        let Some(index) = scan.operations().iter().position(|&call| call == in_scan) else {
            return Err(format!(
                "the handout's scan never calls {}: it takes only live cells, and joins only neighbors. To start from single cells, add the line \"Unions: none\"",
                calls::written(asked, self.board.size())
            ));
        };
        scan.go_to(index + 1);
        Ok(scan)
    }
}

//! A player's openings in PGN: a game for each colour, whose variations end where practice is left.

use std::cmp::Reverse;

use shakmaty::{Chess, Color, Position};

use super::{Review, ReviewedOpening};
use crate::{
    game::{GameResult, Tag, Tags, Turn},
    results::{
        pgn::{WIDTH, wrap},
        pgn_tags::{write_roster, write_tag},
    },
    text::counted,
};

/// Of each kind of departure. A tree of twice as many is still within the 100,000 characters of a Lichess chapter.
pub const MOST_IN_A_TREE: usize = 50;

#[derive(Default)]
struct TreeNode {
    /// The player's games in it and below it.
    games: u64,
    comments: Vec<String>,
    children: Vec<(Turn, TreeNode)>,
}

impl TreeNode {
    fn child(&mut self, turn: Turn) -> &mut TreeNode {
        let place = self.children.iter().position(|(own, _)| *own == turn).unwrap_or_else(|| {
            self.children.push((turn, TreeNode::default()));
            self.children.len() - 1
        });
        &mut self.children[place].1
    }

    fn remark(&mut self, comment: String) {
        if !self.comments.contains(&comment) {
            self.comments.push(comment);
        }
    }

    fn add(&mut self, departure: &ReviewedOpening, is_own: bool) {
        let branch = &departure.branch;
        let mut node = self;
        for &played in &branch.moves {
            node = node.child(Turn::Move(played));
            node.games += departure.games;
        }
        let left = node.child(Turn::Move(branch.played));
        left.games += departure.games;
        let who = if is_own { "Leaves" } else { "The opponent leaves" };
        left.remark(format!("{who} strong players' practice: {}.", departure.tally()));

        let strong_games = counted(departure.strong_games as usize, "strong game");
        for (&turn, share) in branch.usual.iter().zip(&departure.usual_percent) {
            node.child(turn).remark(format!("Usual: {share:.0}% of {strong_games}."));
        }
        // A study takes no null move, and a brace in a name would end the comment.
        let model_moves = branch.model_moves.iter().take_while(|&&turn| turn != Turn::Pass);
        let end = model_moves.fold(node.child(branch.usual[0]), |node, &turn| node.child(turn));
        let model = &departure.model;
        end.remark(format!("{}, {} ({}).", model.title().replace(['{', '}', '[', ']'], ""), model.result, model.id));
    }

    /// The move that leads to this node, with its comments.
    fn write_move(&self, turn: Turn, before: &Chess, needs_number: bool, words: &mut Vec<String>) {
        if needs_number || before.turn().is_white() {
            words.push(format!("{}{}", before.fullmoves(), before.turn().fold_wb(".", "...")));
        }
        words.push(turn.san(before));
        words.extend((!self.comments.is_empty()).then(|| format!("{{ {} }}", self.comments.join(" "))));
    }

    /// All the moves from this node on, with the most played as the main line.
    fn write_on(&self, position: &Chess, needs_number: bool, words: &mut Vec<String>) {
        let after = |turn: Turn| {
            let mut after = position.clone();
            turn.play(&mut after);
            after
        };
        let mut children: Vec<_> = self.children.iter().filter(|(turn, _)| *turn != Turn::Pass).collect();
        children.sort_by_key(|(_, node)| Reverse(node.games));
        let Some(((main_turn, main), others)) = children.split_first() else { return };
        main.write_move(*main_turn, position, needs_number, words);
        for (turn, node) in others {
            words.push("(".into());
            node.write_move(*turn, position, true, words);
            node.write_on(&after(*turn), !node.comments.is_empty(), words);
            words.push(")".into());
        }
        main.write_on(&after(*main_turn), !others.is_empty() || !main.comments.is_empty(), words);
    }
}

impl Review {
    fn tree(&self, side: Color) -> Option<String> {
        let mut root = TreeNode::default();
        for (departures, is_own) in [(&self.openings, true), (&self.surprises, false)] {
            departures.iter().filter(|it| it.branch.side == side).for_each(|departure| root.add(departure, is_own));
        }
        let mut words = Vec::new();
        root.write_on(&Chess::default(), true, &mut words);

        let title = format!("{} as {}", self.player, side.fold_wb("White", "Black"));
        let mut tags = Tags::default();
        tags.push_common(Tag::Event, &title);
        tags.push_common(side.fold_wb(Tag::White, Tag::Black), &self.player);
        let mut text = String::new();
        write_roster(&mut text, &tags, GameResult::Unknown);
        write_tag(&mut text, "ChapterName", &title);
        (!words.is_empty()).then(|| format!("{text}\n{}\n\n", wrap(&(words.join(" ") + " *"), WIDTH)))
    }

    pub fn trees(&self) -> String {
        [Color::White, Color::Black].into_iter().filter_map(|side| self.tree(side)).collect()
    }
}

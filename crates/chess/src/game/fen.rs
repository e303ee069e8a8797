//! A position as people write it, in a game's tag or in a search.

use shakmaty::{Bitboard, CastlingMode, Chess, Color, Rank, Setup, Square, fen::Fen};

use super::{fen_faults::fault_in_words, position_from_setup};

/// A FEN that is well formed. It may lack its later fields, or claim rights that the position cannot have.
pub struct WrittenPosition {
    setup: Setup,
    fields: usize,
    /// The castling rights are written as files, as only Chess960 has them.
    names_files: bool,
}

impl WrittenPosition {
    pub fn read(text: &str) -> Result<WrittenPosition, String> {
        // A web address has underscores in the place of spaces.
        let fields: Vec<_> = text.split(|c: char| c.is_whitespace() || c == '_').filter(|f| !f.is_empty()).collect();
        let parse = |count: usize| fields[..count.min(fields.len())].join(" ").parse::<Fen>();
        // Bad counters, or EPD operations in their place, do not spoil the position.
        let fen = parse(6).or_else(|_| parse(4)).map_err(|error| fault_in_words(&fields, &error))?;
        let names_files = fields.get(2).is_some_and(|rights| rights.contains(|c| !"KQkq-".contains(c)));
        Ok(WrittenPosition { setup: fen.into_setup(), fields: fields.len(), names_files })
    }

    pub fn names_turn(&self) -> bool {
        self.fields >= 2
    }

    pub fn names_castling(&self) -> bool {
        self.fields >= 3
    }

    pub fn names_en_passant(&self) -> bool {
        self.fields >= 4
    }

    /// The rooks that are said to be free to castle.
    pub fn claimed_rights(&self) -> Bitboard {
        self.setup.castling_rights
    }

    pub fn with_turn(self, turn: Color) -> WrittenPosition {
        WrittenPosition { setup: Setup { turn, ..self.setup }, ..self }
    }

    fn has_rights_of_chess960(&self) -> bool {
        CastlingMode::detect(&self.setup).is_chess960()
    }

    /// The rights would do for Chess960. But so would a careless `KQkq` after both sides have castled short.
    pub fn may_be_chess960(&self) -> bool {
        let king_file = |side| self.setup.board.king_of(side).map(Square::file);
        let both_may_castle = Color::ALL.iter().all(|side| self.claimed_rights().intersects(side.backrank()));
        both_may_castle && king_file(Color::White) == king_file(Color::Black) && self.has_rights_of_chess960()
    }

    pub fn is_plainly_chess960(&self) -> bool {
        let pawns_are_home = self.setup.board.pawns() == Bitboard::from(Rank::Second) | Rank::Seventh;
        (self.names_files && self.has_rights_of_chess960()) || (pawns_are_home && self.may_be_chess960())
    }

    /// For a position that comes with no game. Where the text does not say who is to move, it is White if that can be.
    pub fn likeliest(self) -> Result<Chess, String> {
        let mode = CastlingMode::from_chess960(self.is_plainly_chess960());
        match self.position(mode) {
            Err(_) if !self.names_turn() => self.with_turn(Color::Black).position(mode),
            read => read,
        }
    }

    /// Rights that cannot hold are dropped. Where none are mentioned, those that can hold are given.
    pub fn position(&self, mode: CastlingMode) -> Result<Chess, String> {
        let mut setup = self.setup.clone();
        if self.fields < 3 {
            setup.castling_rights = Bitboard::CORNERS;
        }
        position_from_setup(setup, mode)
    }
}

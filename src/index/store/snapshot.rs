//! A snapshot of one or more indexes, as a flat list of segments.

use std::{
    path::{Path, PathBuf},
    sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tantivy::Index;

use super::{
    commit::Commit,
    damage::guarded,
    folder,
    folder::COMMIT_FILE,
    overlap,
    plugin::open_index,
    segment::{Address, Segment},
    versions::{SetAside, SetAsideCause},
};
use crate::{
    copies::lend_notes,
    derived::TextField,
    error::{Error, Result},
    game::{Game, GameId, MovesId, SourceId, Suffix},
};

/// A writer may merge away a segment between our reading of the list and of its files.
const OPENING_ATTEMPTS: usize = 5;
/// The games that a message offers when an id means several.
const CHOICES_SHOWN: usize = 8;
/// Looking for an id in one segment takes about as long as sorting this many.
const COST_OF_A_LOOK: usize = 64;

pub(crate) struct Store {
    /// As the user named them.
    pub roots: Vec<PathBuf>,
    /// Each single index.
    pub folders: Vec<PathBuf>,
    pub segments: Vec<Segment>,
    /// In the order of the better games.
    set_aside: Vec<SetAside>,
    /// The moves that several games have. They are listed once looking for single ones has cost as much.
    shared_moves: OnceLock<FxHashSet<MovesId>>,
    cost_of_looks: AtomicU64,
}

/// The segments of one index at its last commit.
fn segments_of(index: &Index, folder: &Path) -> Result<Vec<Segment>> {
    let metas = guarded(folder, || index.load_metas())?;
    Commit::read_current(&metas, folder)?;
    metas.segments.into_par_iter().map(|meta| Segment::open(&index.segment(meta), folder)).collect()
}

fn segments_in(folder: &Path) -> Result<Vec<Segment>> {
    if !folder::has_commit(folder)? {
        return Ok(Vec::new());
    }
    let attempt = || segments_of(&open_index(folder)?, folder);
    (1..OPENING_ATTEMPTS).find_map(|_| attempt().ok()).map_or_else(attempt, Ok)
}

impl Store {
    /// Each path is an index or a folder of shards.
    pub fn open(roots: &[PathBuf]) -> Result<Store> {
        let store = Store::open_as_stored(roots)?;
        let set_aside = overlap::set_aside(&store.folders, &store.segments)?;
        Ok(store.setting_aside(set_aside))
    }

    /// The same with no game set aside.
    pub fn open_as_stored(roots: &[PathBuf]) -> Result<Store> {
        let folders = folder::indexes_in(roots)?;
        let indexes = folders.par_iter().map(|folder| segments_in(folder)).collect::<Result<_>>()?;
        Ok(Store::new(roots.to_vec(), folders, indexes))
    }

    pub(super) fn setting_aside(mut self, mut set_aside: Vec<SetAside>) -> Store {
        set_aside.sort_by_key(|game| game.better);
        for &SetAside { lesser, reason, .. } in &set_aside {
            self.segments[lesser.segment as usize].set_aside(lesser.doc, reason);
        }
        Store { set_aside, ..self }
    }

    fn set_aside_for(&self, better: Address) -> impl Iterator<Item = &SetAside> {
        let first = self.set_aside.partition_point(|game| game.better < better);
        self.set_aside[first..].iter().take_while(move |game| game.better == better)
    }

    /// All the games that this one stands for, also by way of others.
    fn behind(&self, game: Address) -> Vec<SetAside> {
        let mut found: Vec<SetAside> = self.set_aside_for(game).copied().collect();
        let mut visited = 0;
        while let Some(&SetAside { lesser, .. }) = found.get(visited) {
            found.extend(self.set_aside_for(lesser));
            visited += 1;
        }
        found
    }

    /// The game itself, and then the same game in each other index that has it.
    pub fn with_twins(&self, game: Address) -> impl Iterator<Item = Address> {
        let twins = self.set_aside_for(game).filter(|it| it.reason == SetAsideCause::Twin);
        std::iter::once(game).chain(twins.map(|it| it.lesser))
    }

    /// The stored versions of a game, itself among them: first the one that is shown, and then the others.
    pub fn versions_of(&self, game: Address) -> Vec<Address> {
        let better = |game: &Address| self.set_aside.iter().find(|it| it.lesser == *game).map(|it| it.better);
        let shown = std::iter::successors(Some(game), better).last().unwrap_or(game);
        let others = self.behind(shown).into_iter().filter(|it| it.reason == SetAsideCause::Version);
        std::iter::once(shown).chain(others.map(|it| it.lesser)).collect()
    }

    /// The games that searches pass over for a better version.
    pub fn lesser_versions(&self) -> impl Iterator<Item = Address> {
        self.set_aside.iter().filter(|it| it.reason == SetAsideCause::Version).map(|it| it.lesser)
    }

    /// Every copy that is corrected or of a lesser version, as its file gave it.
    pub fn hidden_copies(&self) -> Result<Vec<Game>> {
        let of_segment = |segment: &Segment| {
            let docs = segment.stored_with_term(TextField::Source, TextField::CORRECTED)?;
            docs.into_iter().map(|doc| Ok(segment.game(doc)?.corrected_copies().cloned().collect())).collect()
        };
        let corrected: Vec<Vec<Vec<Game>>> = self.map(of_segment)?;
        let mut copies: Vec<Game> = corrected.into_iter().flatten().flatten().collect();
        for address in self.lesser_versions() {
            copies.extend(self.stored_game(address)?.copies().iter().filter(|copy| !copy.is_corrected()).cloned());
        }
        Ok(copies)
    }

    /// No game is set aside.
    pub(super) fn of_index(index: &Index, name: &Path, folders: Vec<PathBuf>) -> Result<Store> {
        Ok(Store::new(folders.clone(), folders, vec![segments_of(index, name)?]))
    }

    fn new(roots: Vec<PathBuf>, folders: Vec<PathBuf>, indexes: Vec<Vec<Segment>>) -> Store {
        let mut segments: Vec<_> = indexes.into_iter().flatten().collect();
        segments.iter_mut().zip(0..).for_each(|(segment, number)| segment.number = number);
        Store {
            roots,
            folders,
            segments,
            set_aside: Vec::new(),
            shared_moves: OnceLock::new(),
            cost_of_looks: AtomicU64::new(0),
        }
    }

    /// Changes whenever one of the indexes is committed to, or a backup of the same commit takes its place.
    pub fn stamp(roots: &[PathBuf]) -> Result<Vec<Vec<u8>>> {
        let commit = |folder: &PathBuf| {
            let file = folder.join(COMMIT_FILE);
            #[cfg(unix)]
            let identity = file.metadata().map_or(0, |meta| std::os::unix::fs::MetadataExt::ino(&meta));
            #[cfg(not(unix))]
            let identity = file.metadata().and_then(|meta| meta.created()).ok();
            [std::fs::read(file).unwrap_or_default(), format!("{identity:?}").into()].concat()
        };
        Ok(folder::indexes_in(roots)?.iter().map(commit).collect())
    }

    pub fn games(&self) -> u64 {
        self.segments.iter().map(|segment| u64::from(segment.games())).sum()
    }

    pub fn bytes_on_disk(&self) -> u64 {
        let files = self.folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten();
        files.filter_map(|file| file.and_then(|file| file.metadata()).ok()).map(|file| file.len()).sum()
    }

    pub fn segment(&self, address: Address) -> &Segment {
        &self.segments[address.segment as usize]
    }

    pub fn line(&self, address: Address) -> &[u8] {
        self.segment(address).line(address.doc)
    }

    /// With the notes and measurements of the games that it stands for.
    pub fn game(&self, address: Address) -> Result<Game> {
        let mut game = self.stored_game(address)?;
        let lenders = self.behind(address).into_iter().map(|it| self.stored_game(it.lesser));
        let mut lenders: Vec<Game> = lenders.collect::<Result<_>>()?;
        // No layout of segments changes this order.
        lenders.sort_by(|a, b| (&b.line, &b.tags).cmp(&(&a.line, &a.tags)));
        lenders.iter().for_each(|lender| lend_notes(&mut game, lender));
        Ok(game)
    }

    pub fn stored_game(&self, address: Address) -> Result<Game> {
        self.segment(address).game(address.doc)
    }

    /// Of every stored game, also those that are set aside.
    pub fn addresses(&self) -> impl Iterator<Item = Address> + '_ {
        self.segments.iter().flat_map(|segment| segment.stored().map(|doc| segment.address(doc)))
    }

    /// Works through the segments on all threads.
    pub fn map<'a, T: Send>(&'a self, work: impl Fn(&'a Segment) -> Result<T> + Sync + Send) -> Result<Vec<T>> {
        self.segments.par_iter().with_max_len(1).map(work).collect()
    }

    /// A game that several indexes hold is there once.
    pub fn with_moves(&self, id: MovesId) -> Result<Vec<Address>> {
        let mut found = Vec::new();
        for segment in &self.segments {
            found.extend(
                segment
                    .with_moves(id)?
                    .into_iter()
                    .filter(|&doc| !segment.is_twin(doc))
                    .map(|doc| segment.address(doc)),
            );
        }
        Ok(found)
    }

    /// The games that came from any of these files, in order of id.
    pub fn games_from(&self, sources: &[SourceId]) -> Result<Vec<(MovesId, Address)>> {
        let of_segment = |segment: &Segment| {
            let id_of = segment.ids()?;
            let mut found = Vec::new();
            for &source in sources {
                let docs = segment.stored_with_term(TextField::Source, &TextField::source_term(source))?;
                found.extend(docs.into_iter().map(|doc| (id_of(doc), segment.address(doc))));
            }
            Ok(found)
        };
        let mut found = self.map(of_segment)?.concat();
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// The id to print: with its suffix only if another game has the same moves.
    pub fn id_of(&self, game: &Game) -> Result<GameId> {
        let moves = game.line.id();
        Ok(GameId { moves, suffix: self.are_shared(moves)?.then(|| Suffix::of(game)) })
    }

    fn are_shared(&self, moves: MovesId) -> Result<bool> {
        if self.cost_of_looks.load(Relaxed) <= self.games() {
            let games = self.with_moves(moves)?.len();
            self.cost_of_looks.fetch_add((games + COST_OF_A_LOOK * self.segments.len()) as u64, Relaxed);
            return Ok(games > 1);
        }
        if let Some(shared) = self.shared_moves.get() {
            return Ok(shared.contains(&moves));
        }
        let ids = self
            .segments
            .iter()
            .map(|segment| Ok(segment.stored().filter(|&doc| !segment.is_twin(doc)).map(segment.ids()?)));
        let ids: Vec<_> = ids.collect::<Result<_>>()?;
        // On this thread alone, since the others may be waiting for it.
        let shared = self.shared_moves.get_or_init(|| {
            let mut ids: Vec<MovesId> = ids.into_iter().flatten().collect();
            ids.sort_unstable();
            ids.chunk_by(PartialEq::eq).filter(|same| same.len() > 1).map(|same| same[0]).collect()
        });
        Ok(shared.contains(&moves))
    }

    /// The games that an id can mean, in order of suffix. There is at least one.
    pub fn find(&self, id: GameId) -> Result<Vec<(Address, Game)>> {
        let mut games = Vec::new();
        for address in self.with_moves(id.moves)? {
            let mut is_meant = id.suffix.is_none();
            for twin in self.with_twins(address).filter(|_| id.suffix.is_some()) {
                is_meant |= Suffix::all_of(&self.stored_game(twin)?).iter().any(|&suffix| Some(suffix) == id.suffix);
            }
            if is_meant {
                games.push((address, self.game(address)?));
            }
        }
        games.sort_by_cached_key(|(_, game)| Suffix::of(game));
        if games.is_empty() { Err(Error::UnknownId(id.to_string())) } else { Ok(games) }
    }

    /// The first of the games that an id can mean. They all have the same moves.
    pub fn first_game(&self, id: GameId) -> Result<Game> {
        Ok(self.find(id)?.swap_remove(0).1)
    }

    /// Where the one game lies that an id means.
    pub fn find_one(&self, id: GameId) -> Result<Address> {
        let games = self.find(id)?;
        if let [(address, _)] = games[..] {
            return Ok(address);
        }
        let choice = |(_, game): &(Address, Game)| {
            format!("{} ({})", GameId { suffix: Some(Suffix::of(game)), ..id }, game.players())
        };
        let choices = games.iter().take(CHOICES_SHOWN).map(choice).collect::<Vec<_>>().join(", ");
        Err(Error::query(format!("{} games have the moves {id}; choose one, such as {choices}", games.len())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{CLASSICS, store};

    #[test]
    fn ids_are_the_same_once_the_shared_moves_are_listed() {
        let game = |white| format!("[White \"{white}\"]\n[Black \"Bo\"]\n\n1. e4 e5 2. Nf3 1-0\n\n");
        let store = store(&(game("Adler, Ann") + &game("Zweig, Zoe") + CLASSICS));
        for address in store.addresses() {
            let game = store.game(address).unwrap();
            store.cost_of_looks.store(0, Relaxed);
            let looked_up = store.id_of(&game).unwrap();
            assert_eq!(looked_up.suffix.is_some(), game.line.plies() == 3);
            assert_eq!(store.id_of(&game).unwrap(), looked_up);
        }
        assert!(store.shared_moves.get().is_some());
    }
}

//! The ways in which the index's games write their players.

use std::sync::OnceLock;

use super::career::{Career, UNDATED};
use crate::{
    derived::NameTerm,
    error::Result,
    game::{FullName, Name},
    index::store::{NameList, Store, column},
};

/// One tag, letter for letter, and the games that have it.
#[derive(Debug)]
pub(super) struct Signature {
    pub key: String,
    pub text: String,
    pub fide_id: Option<u32>,
    pub is_online: bool,
    pub lists: Vec<NameList>,
    pub games: u32,
}

impl Signature {
    /// `None` for another kind of term, and where all the games were removed.
    pub fn of(store: &Store, term: NameTerm, lists: &[NameList]) -> Result<Option<Signature>> {
        let NameTerm::Signature { key, text, fide_id, is_online, .. } = term else { return Ok(None) };
        let games = store.count_listed(lists)?;
        let text = text.into();
        Ok((games > 0).then(|| Signature { key: key.into(), text, fide_id, is_online, lists: lists.into(), games }))
    }

    fn name(&self) -> Option<FullName> {
        Name::parse(&self.text).full_with_initial_apart()
    }
}

/// What the signatures of one spelling have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum NormalForm {
    Exact(String),
    Named { surname: String, given: Vec<String>, mark: Option<String>, fide_id: Option<u32> },
}

impl NormalForm {
    fn of(signature: &Signature, name: Option<&FullName>) -> NormalForm {
        let Some(name) = name else {
            return NormalForm::Exact(signature.text.to_lowercase());
        };
        NormalForm::Named {
            surname: name.surname.concat(),
            given: name.given_words().map(Into::into).collect(),
            mark: name.mark.clone(),
            fide_id: signature.fide_id,
        }
    }
}

/// Signatures that differ only in case, accents, punctuation or which half comes first.
#[derive(Debug)]
pub(super) struct Spelling {
    /// `None` for a handle, an engine or a team.
    pub name: Option<FullName>,
    pub fide_id: Option<u32>,
    /// The commonest first.
    pub signatures: Vec<Signature>,
    pub games: u32,
    career: OnceLock<Career>,
}

impl Spelling {
    pub fn all(signatures: Vec<Signature>) -> Vec<Spelling> {
        let read = |signature: Signature| {
            let name = signature.name();
            (NormalForm::of(&signature, name.as_ref()), name, signature)
        };
        let mut read: Vec<_> = signatures.into_iter().map(read).collect();
        read.sort_by(|(form, _, signature), (other_form, _, other)| {
            form.cmp(other_form).then(other.games.cmp(&signature.games))
        });
        let mut spellings: Vec<Spelling> = Vec::with_capacity(read.len());
        let mut last_form = None;
        for (form, name, signature) in read {
            match spellings.last_mut() {
                Some(spelling) if last_form.as_ref() == Some(&form) => spelling.add(name, signature),
                _ => spellings.push(Spelling {
                    name,
                    fide_id: signature.fide_id,
                    games: signature.games,
                    signatures: vec![signature],
                    career: OnceLock::new(),
                }),
            }
            last_form = Some(form);
        }
        spellings
    }

    fn add(&mut self, name: Option<FullName>, signature: Signature) {
        if let Some((own, other)) = self.name.as_mut().zip(name) {
            own.has_comma |= other.has_comma;
            // "Ana Karpov" in one game does not show that "Karpov,Ana" is whole in a thousand.
            if signature.games >= self.games {
                own.given.iter_mut().zip(other.given).for_each(|(own, other)| own.may_be_cut &= other.may_be_cut);
            }
        }
        self.games = self.games.saturating_add(signature.games);
        self.signatures.push(signature);
    }

    pub fn lists(&self) -> impl Iterator<Item = &NameList> {
        self.signatures.iter().flat_map(|signature| &signature.lists)
    }

    pub fn career(&self, store: &Store) -> Result<&Career> {
        if let Some(career) = self.career.get() {
            return Ok(career);
        }
        let mut games = Vec::new();
        for list in self.lists() {
            let segment = &store.segments[list.segment as usize];
            let dates = segment.column(column::DATE)?;
            let ratings = segment.column(column::rating(list.side))?;
            let game = |doc| (dates.get(doc).year().unwrap_or(UNDATED), ratings.get(doc));
            games.extend(store.listed(list)?.into_iter().map(game));
        }
        Ok(self.career.get_or_init(|| Career::of(games)))
    }

    /// The word of a tag such as "Morphy", which may be a surname and not a handle.
    pub fn lone_surname(&self) -> Option<&str> {
        let commonest = &self.signatures[0];
        let word = commonest.key.strip_suffix(',')?;
        let is_letters = word.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_online = self.signatures.iter().any(|signature| signature.is_online);
        (is_letters && Name::parse(&commonest.text).may_be_surname() && !is_online).then_some(word)
    }
}

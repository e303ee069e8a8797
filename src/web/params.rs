//! A request's parameters, as the flags of the same names.

use crate::{Error, Parameters, Query, Result, Source, is_packed};

const MOST_REFERENCES: usize = 10;
const MOST_IDS: usize = 100;
const MOST_PARAMETERS: usize = 100;

pub(super) struct Params {
    pairs: Vec<(String, String)>,
    body: Vec<u8>,
}

fn is_fen(text: &str) -> bool {
    !text.trim().contains('\n') && text.split_whitespace().next().is_some_and(|board| board.matches('/').count() == 7)
}

impl Params {
    pub fn new(query: &str, body: &[u8]) -> Params {
        let mut pairs: Vec<_> = form_urlencoded::parse(query.as_bytes())
            .map(|(name, value)| (name.replace('_', "-"), value.into_owned()))
            .collect();
        let fen = str::from_utf8(body).ok().filter(|text| is_fen(text));
        pairs.extend(fen.map(|fen| ("fen".into(), fen.trim().into())));
        Params { pairs, body: if fen.is_some() { Vec::new() } else { body.trim_ascii().to_vec() } }
    }

    pub fn of_pair(name: &str, value: &str) -> Params {
        Params { pairs: vec![(name.into(), value.into())], body: Vec::new() }
    }

    /// Takes a parameter's values out.
    pub fn take(&mut self, name: &str) -> Vec<String> {
        self.pairs.extract_if(.., |pair| pair.0 == name).map(|pair| pair.1).filter(|value| !value.is_empty()).collect()
    }

    /// Takes out one that is on or off.
    pub fn take_switch(&mut self, name: &str) -> bool {
        let values: Vec<_> = self.pairs.extract_if(.., |pair| pair.0 == name).map(|pair| pair.1).collect();
        values.iter().any(|value| value != "false" && value != "0")
    }

    /// The PGN that was sent, as `pgn` or as the body.
    pub fn sent_pgn(&mut self) -> Result<Vec<Source>> {
        let mut texts: Vec<_> = self.take("pgn").into_iter().map(String::into_bytes).collect();
        texts.extend(Some(std::mem::take(&mut self.body)).filter(|body| !body.is_empty()));
        // A small archive could unpack to any size, so only text is taken.
        if texts.iter().any(|text| is_packed(text)) {
            return Err(Error::query("send the PGN unpacked"));
        }
        Ok(texts.into_iter().map(|text| Source::Text("the PGN".into(), text)).collect())
    }

    /// What was sent as `text` or as the body, whatever it is.
    pub fn sent_text(&mut self) -> Result<Vec<u8>> {
        let named = self.take("text").pop().or(self.take("fen").pop());
        let text = named.map_or(std::mem::take(&mut self.body), String::into_bytes);
        if is_packed(&text) {
            return Err(Error::query(
                "that file is an archive or an office document; unpack it, or save it as plain text",
            ));
        }
        Ok(text)
    }

    /// All the rest as a query: the words in `q`, the references, and the flags.
    pub fn query(mut self) -> Result<Query> {
        let ids = self.take("like");
        let sent = self.sent_pgn()?;
        let words = self.take("q");
        let mut query = self.parse::<Query>(words)?;
        for id in &ids {
            query = query.like_id(id)?;
        }
        for source in &sent {
            query = query.like_source(source)?;
        }
        if query.id.len() > MOST_IDS {
            return Err(Error::query(format!("a request takes at most {MOST_IDS} ids")));
        }
        if query.ids.len() + query.references.len() > MOST_REFERENCES {
            return Err(Error::query(format!("a search takes at most {MOST_REFERENCES} references")));
        }
        Ok(query)
    }

    /// The rest, each of which the query's table must allow in a URL. `words` are its positional arguments.
    pub fn parse<T: Parameters>(self, words: Vec<String>) -> Result<T> {
        T::of_url(&self.pairs(words.len())?, words)
    }

    /// The rest as they are, after some `others` were taken out.
    pub fn pairs(self, others: usize) -> Result<Vec<(String, String)>> {
        if self.pairs.len() + others > MOST_PARAMETERS {
            return Err(Error::query(format!("a request takes at most {MOST_PARAMETERS} parameters")));
        }
        Ok(self.pairs)
    }
}

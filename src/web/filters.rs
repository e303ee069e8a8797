//! The route `/api/v1/filters`, through which the page shows and edits a search.

use axum::response::Response;
use serde::Serialize;

use super::{api::json, params::Params};
use crate::{
    Error, Query, Result,
    query::{Changes, Chip, Precedence, chips},
};

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum FiltersAnswer {
    Chips(Vec<Chip>),
    Changes(Changes),
}

/// The chips of the filters that are sent, or with `add=NAME=VALUE` what one more filter changes in them.
pub(super) fn route(mut params: Params) -> Result<Response> {
    let Some(filter) = params.take("add").pop() else {
        return Ok(json(&FiltersAnswer::Chips(chips(&params.pairs(0)?))));
    };
    let (name, value) = filter.split_once('=').ok_or(Error::query("`add` is a filter's name, `=` and its value"))?;
    let added = Params::of_pair(name, value).query()?.conditions();
    let mut query: Query = params.query()?;
    let before = query.conditions();
    query.merge(added, Precedence::Added, &mut Vec::new());
    Ok(json(&FiltersAnswer::Changes(Changes::between(&before, &query.conditions()))))
}

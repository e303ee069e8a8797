//! The binary, used as a user would use it.

mod copies;
mod crash;
// Its engines are shell scripts.
#[cfg(unix)]
mod engine;
mod exercises;
mod explore;
mod fetch;
mod filters;
mod fixture;
mod help;
mod histories;
mod ideas;
mod ingest;
mod like;
mod links;
mod main_job;
mod maintain;
mod merging;
mod mistakes;
mod notes;
mod open;
mod out;
#[cfg(unix)]
mod outside;
mod partial;
mod passages;
mod patterns;
mod players;
mod query;
mod removing;
mod review;
mod serve;
mod shards;
mod support;

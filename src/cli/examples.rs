//! The examples that end each command's help.

pub(super) const PGNLIKE: &str = "\
Examples:
  pgnlike open
  pgnlike fetch lichess alder77
  pgnlike query games like my last one
  pgnlike index games.pgn.zst archive/
  pgnlike query --like game.pgn --min-sacrifices 2 --year 1950-1990
  pgnlike query Tal queen sacrifice wins
  pgnlike explore --moves \"1. e4 c5\" --black Fischer
  pgnlike exercises --motif deflection --format html
  pgnlike review alder77 --index mine --index masters
  pgnlike players Tal Karpov
  pgnlike serve

Exit status: 0 done, 1 a query found nothing, 2 trouble.";

pub(super) const INDEX: &str = "\
Examples:
  pgnlike index games.pgn more.pgn.zst archive/
  xz -dc games.pgn.xz | pgnlike index - --rejects bad.pgn
  pgnlike index lichess.pgn.zst --min-elo 2200 --speed rapid,classical
  pgnlike index lichess.pgn.zst --shard 2/8 --index shards/2

Filters only choose what this run adds. Games that the index has already stay; `pgnlike remove` takes them out.";

pub(super) const QUERY: &str = "\
Examples:
  pgnlike query --like game.pgn --min-sacrifices 2 --year 1950-1990
  pgnlike query --like game.pgn --by structure --min-elo 2600 --format pgn
  pgnlike query --like game.pgn --move 17 --exact
  pgnlike query --like losses.pgn --game all --each --limit 3
  pgnlike query --motif minority-attack --player Karpov --side player
  pgnlike query --pattern \"Nd2--f1--g3--f5\" --side winner
  pgnlike query --fen \"8/8/4k3/8/8/4K3/4P3/8 w\"
  pgnlike query french 1990s exchange sacrifice under 40 moves
  pgnlike query --from tournament.pgn --sort beauty

In the table, ~ marks an estimate.";

pub(super) const EXPLORE: &str = "\
Examples:
  pgnlike explore --moves \"1. d4 Nf6 2. c4 g6\" --min-elo 2600
  pgnlike explore --moves \"1. e4\" Carlsen as black since 2015
  pgnlike explore --like game.pgn --move 14b";

pub(super) const EXERCISES: &str = "\
Examples:
  pgnlike exercises --motif deflection --limit 12 --out sheet.html
  pgnlike exercises Tal queen sacrifice --engine --out study.pgn
  pgnlike exercises --from my-games.pgn --limit 0
  pgnlike exercises --mistakes --player alder77

Here --limit, --offset and --count are of exercises, and not of games.";

pub(super) const REVIEW: &str = "\
Examples:
  pgnlike review alder77 --index mine --index masters
  pgnlike review alder77 --speed rapid --year 2024-
  pgnlike review game.pgn --index masters
  pgnlike review Caruana --openings --colour black --out tree.pgn

The first run searches each game for its mistakes, and keeps them in the index.";

pub(super) const ANALYZE: &str = "\
Examples:
  pgnlike analyze game.pgn
  pgnlike analyze game.pgn --engine --depth 15 --format json";

pub(super) const ENRICH: &str = "\
Examples:
  pgnlike enrich --engine --player Tal
  pgnlike enrich --mistakes --player alder77
  pgnlike enrich --sacrifices-only --min-sacrifices 1
  pgnlike enrich --shard 1/2 --out one.jsonl
  pgnlike enrich --apply one.jsonl";

pub(super) const PLAYERS: &str = "\
Examples:
  pgnlike players Tal Karpov
  pgnlike players --sort sacrifices --min-games 500
  pgnlike players --similar \"Magnus Carlsen\"";

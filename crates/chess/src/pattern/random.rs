//! Random patterns, for checking the quick matcher against the plain one.

use fastrand::Rng;

fn one_of(rng: &mut Rng, choices: &str) -> String {
    rng.choice(choices.split(' ').collect::<Vec<_>>()).unwrap_or_default().into()
}

fn squares(rng: &mut Rng) -> String {
    let file = rng.char('a'..='h');
    let rank = rng.char('1'..='8');
    match rng.u8(..8) {
        0 => one_of(rng, "light dark"),
        1 => format!("a-h{rank}"),
        2 => format!("{file}1-8"),
        3 => format!("c-{file}3-{rank}"),
        4 => format!("[{file}{rank},d5,e4]"),
        _ => format!("{file}{rank}"),
    }
}

fn pieces(rng: &mut Rng) -> String {
    let kinds = one_of(rng, "P P p p N n B b R r Q q K k A a _ [QR] [Nb] [Pp_]");
    if rng.u8(..4) == 0 { kinds } else { kinds + &squares(rng) }
}

fn step(rng: &mut Rng) -> String {
    match rng.u8(..6) {
        0 => format!("x{}", one_of(rng, "a p q [nb] A")),
        1 => format!("x{}", squares(rng)),
        _ => format!("--{}", squares(rng)),
    }
}

fn term(rng: &mut Rng) -> String {
    let comparison = one_of(rng, "== != < <= > >= >= >");
    match rng.u8(..16) {
        0 => format!("#{} {comparison} {}", pieces(rng), rng.u8(..4)),
        1 => format!("lead {comparison} {}", rng.i8(-6..7)),
        2 => format!("#{} {comparison} #{}", pieces(rng), pieces(rng)),
        3 | 4 => format!("{} attacks {}", pieces(rng), pieces(rng)),
        5 => one_of(rng, "check mate stalemate O-O O-O-O o-o"),
        6 => format!("({} {})", one_of(rng, "sacrifice fork king-hunt"), one_of(rng, "A a check")),
        7 => format!("enemy sacrifice {}", one_of(rng, "pawn queen exchange a-h1-4 Bxa-h1-8")),
        8..=10 => (0..rng.u8(1..4)).fold(pieces(rng), |path, _| path + &step(rng)),
        11 => format!("#{} {comparison} {}", one_of(rng, "N b R q [NB] [Rr]"), one_of(rng, "0 1 2 3 #n #B #r #Q")),
        12 => one_of(rng, "N n B b R r Q q"),
        _ => pieces(rng),
    }
}

/// The text of a pattern with at most this many levels of brackets.
pub fn pattern(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return term(rng);
    }
    let [first, second] = [(); 2].map(|()| pattern(rng, depth - 1));
    match rng.u8(..8) {
        0 => format!("not ({first}) ({second})"),
        1 => format!("({first}) or ({second})"),
        2 => format!("({first}) for {}", rng.u8(1..50)),
        3 => format!("({first}) then ({second})"),
        4 => format!("({first}) then ({second}) within {}", rng.u8(1..40)),
        5 => first,
        _ => format!("({first}) ({second})"),
    }
}

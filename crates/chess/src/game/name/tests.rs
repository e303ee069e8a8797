use super::*;

fn key_of(text: &str) -> Option<String> {
    Name::parse(text).key().map(|key| key.text())
}

#[test]
fn spellings_come_to_one_key() {
    for (key, spellings) in [
        ("carlsen,magnus", &["Magnus Carlsen", "Carlsen, Magnus", "GM Magnus CARLSEN (2850)"][..]),
        ("carlsen,m", &["Carlsen,M", "Carlsen M.", "M. Carlsen"]),
        ("hubner,robert", &["Hübner, Robert", "Huebner, Robert", "Hu\u{308}bner, Robert"]),
        ("vanwely,lok", &["Loek van Wely", "Van Wely, Loek"]),
        ("ding,liren", &["Ding Liren", "Ding, Liren"]),
        ("petrosian,t l", &["Petrosian,TL", "Petrosian, T.L."]),
        ("stockfish,15", &["Stockfish 15"]),
    ] {
        for spelling in spellings {
            assert_eq!(key_of(spelling).unwrap(), key);
        }
    }
    assert_eq!(["?", "N.N.", ""].map(key_of), [None, None, None]);
}

/// Stored games and their ids hold keys, so even the odd ones must stay.
#[test]
fn odd_keys_are_frozen() {
    for (text, key) in [
        ("Holm, Eva (Team Blue)", "holm,eva blu"),
        ("Milan Holm Sr", "sr,milan holm"),
        ("Gukesh D #GM IND [2794] 2006.05.29", "gukesh,d ind 2006 05 29"),
        ("Le Thanh T Tu", "lethanh,t tu"),
    ] {
        assert_eq!(key_of(text).unwrap(), key);
    }
}

#[test]
fn a_typed_name_is_read_in_every_order() {
    let families = |text| Name::parse(text).readings().iter().map(FullName::family).collect::<Vec<_>>();
    assert_eq!(families("GM Pablo Soto (ESP)"), ["soto", "pablosoto", "soto", "pablo"]);
    assert_eq!(families("Soto, Pablo"), ["soto", "pablo"]);
    assert!(families("joe99").is_empty() && families("Soto / Marin").is_empty());
}

fn shown(text: &str) -> Option<String> {
    let name = Name::parse(text).full()?;
    let given = name.given.iter().map(|given| format!("{}{}", given.word, if given.may_be_cut { "." } else { "" }));
    let mark = name.mark.iter().map(|mark| format!("#{mark}"));
    Some(format!("{}, {}", name.surname.join(" "), given.chain(mark).collect::<Vec<_>>().join(" ")))
}

#[test]
fn tags_are_read_as_names() {
    for (text, name) in [
        ("GM Magnus CARLSEN (2850)", "carlsen, magnus"),
        ("M.Carlsen", "carlsen, m."),
        ("Karpov,Ana", "karpov, ana."),
        ("Petrosian,TL", "petrosian, t. l."),
        ("Hübner, Robert", "hubner, robert"),
        ("Huebner, Robert Dr.", "hubner, robert"),
        ("Maxime Vachier-Lagrave", "vachier lagrave, maxime"),
        ("Loek van Wely", "van wely, lok"),
        ("Wang Yue", "wang, yue"),
        ("Wang Hao Yan", "wang, haoyan"),
        ("Wang, Hao(ZJ)", "wang, hao #zj"),
        ("Li Chao2", "li, chao #2"),
        ("Sokolov,Iv NED", "sokolov, iv. #ned"),
        ("Gukesh D #GM IND [2794] 2006.05.29", "gukesh, d."),
    ] {
        assert_eq!(shown(text).as_deref(), Some(name));
    }
}

#[test]
fn handles_versions_and_teams_are_not_names() {
    for text in ["joe99", "amber-fox", "john.smith", "Pike 15.1", "Pike (Computer)", "Anand,V / FRITZ7", ",", ". ."] {
        assert_eq!(shown(text), None, "{text}");
    }
}

#[test]
fn any_text_can_be_read() {
    let pieces = ["van", "Li", "A", "é", "丁", " ", " ", ",", ".", "(", ")", "-", "2", "NED", "Dr", " #", "Holm"];
    let mut rng = fastrand::Rng::with_seed(17);
    for _ in 0..20_000 {
        let text: String = (0..rng.usize(..8)).filter_map(|_| rng.choice(pieces)).collect();
        let parsed = Name::parse(&text);
        assert_eq!(parsed.readings().first().filter(|_| parsed.full().is_some()), parsed.full().as_ref());
        assert!(parsed.key().is_none_or(|key| NameKey::from_text(&key.text()) == key), "{text}");
        let Some(name) = parsed.full_with_initial_apart() else { continue };
        assert!(
            name.given_words().chain(name.surname.iter().map(String::as_str)).all(|word| !word.is_empty()),
            "{text}"
        );
    }
}

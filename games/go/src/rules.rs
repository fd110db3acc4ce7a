use plyward_game::grid::parse_size;
use plyward_game::{Options, TextError};

/// The largest side that options may ask for.
pub(crate) const LARGEST_SIDE: u8 = 19;
/// The largest side that SGF can describe; such records still load.
pub(crate) const LARGEST_RECORDED_SIDE: u8 = 52;
/// Scores are in quarter points, which is the finest komi.
pub(crate) const QUARTERS: i32 = 4;

/// Which repetitions are banned. A pass is always allowed.
///
/// ```
/// use plyward_go::{KoRule, Rules};
///
/// let rules = Rules::default().with(&"ko=simple".parse().unwrap()).unwrap();
/// assert_eq!(rules.ko(), KoRule::Simple);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KoRule {
    /// Only retaking a single stone at once.
    Simple,
    /// Any earlier arrangement of stones.
    Positional,
    /// Any earlier arrangement with the same player to move.
    Situational,
}

pub(crate) const KO_RULES: [(&str, KoRule); 3] = [
    ("positional", KoRule::Positional),
    ("situational", KoRule::Situational),
    ("simple", KoRule::Simple),
];

impl KoRule {
    pub(crate) fn name(self) -> &'static str {
        KO_RULES.iter().find(|(_, rule)| *rule == self).map_or("", |(name, _)| name)
    }
}

/// The board's size and the rules in force. The default is 9x9, komi 7.5, positional superko and
/// no suicide.
///
/// ```
/// let options = "size=19,komi=6.5".parse().unwrap();
/// let rules = plyward_go::Rules::default().with(&options).unwrap();
/// assert_eq!(rules.size(), (19, 19));
/// assert_eq!(rules.komi(), 6.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) columns: u8,
    pub(crate) rows: u8,
    /// In quarter points.
    pub(crate) komi: i32,
    pub(crate) ko: KoRule,
    /// Of two stones or more. That of a lone stone would change nothing, and is never allowed.
    pub(crate) allows_suicide: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { columns: 9, rows: 9, komi: 30, ko: KoRule::Positional, allows_suicide: false }
    }
}

impl Rules {
    /// These rules, changed by whichever of `size`, `komi`, `ko` and `suicide` are in `options`.
    pub fn with(mut self, options: &Options) -> Result<Self, TextError> {
        if let Some(size) = options.text("size") {
            (self.columns, self.rows) = parse_size(size, LARGEST_SIDE)?;
        }
        if let Some(komi) = options.text("komi") {
            self.komi = parse_komi(komi)?;
        }
        self.ko = options.choice("ko", &KO_RULES)?.unwrap_or(self.ko);
        self.allows_suicide = options.flag("suicide")?.unwrap_or(self.allows_suicide);
        Ok(self)
    }

    /// The options that give these rules, less a size that only a record can have. The ko rule is
    /// left to the record too, since as an option it would refuse a game that has broken it.
    pub(crate) fn options(self) -> Options {
        let options = Options::default()
            .with("komi", self.komi())
            .with("suicide", if self.allows_suicide { "yes" } else { "no" });
        if self.columns.max(self.rows) > LARGEST_SIDE {
            return options;
        }
        options.with("size", format!("{}x{}", self.columns, self.rows))
    }

    /// The columns and rows.
    pub fn size(self) -> (u8, u8) {
        (self.columns, self.rows)
    }

    /// The points that White is given.
    pub fn komi(self) -> f64 {
        f64::from(self.komi) / f64::from(QUARTERS)
    }

    /// The ko rule.
    pub fn ko(self) -> KoRule {
        self.ko
    }

    /// Whether a move may capture its own chain of two stones or more.
    pub fn allows_suicide(self) -> bool {
        self.allows_suicide
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    /// Positions under different rules must not share table entries.
    pub(crate) fn key(self) -> u64 {
        let parts = [
            self.columns.into(),
            self.rows.into(),
            self.komi as u64,
            self.ko as u64,
            self.allows_suicide.into(),
        ];
        parts
            .into_iter()
            .fold(zobrist::Seed::named("plyward/go/rules"), zobrist::Seed::variant)
            .key(0)
    }

    /// These rules, with the ko and suicide of a rule set such as `Japanese` or `new_zealand`, as
    /// SGF's `RU` and servers name it. A name that is not known changes nothing.
    ///
    /// ```
    /// use plyward_go::{KoRule, Rules};
    ///
    /// assert_eq!(Rules::default().named("AGA (area)").ko(), KoRule::Situational);
    /// ```
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        let known = RULE_SETS.iter().find(|(names, ..)| mentions(name, names));
        let (ko, allows_suicide) = match (spelt_ko_rule(name), known) {
            (Some(ko), _) => (ko, name.to_ascii_lowercase().contains("sui1")),
            (None, Some(&(_, ko, allows_suicide))) => (ko, allows_suicide),
            (None, None) => return self,
        };
        Self { ko, allows_suicide, ..self }
    }

    /// The rules as KataGo spells them out in `RU`, since no name covers every combination.
    pub(crate) fn name(self) -> String {
        format!(
            "ko{}scoreAREAtaxNONEsui{}",
            self.ko.name().to_ascii_uppercase(),
            u8::from(self.allows_suicide)
        )
    }
}

const CHINESE: &[&str] = &["chinese", "china", "cn", "中国", "中國"];

/// The words that name each rule set, its ko rule, and whether it allows suicide.
const RULE_SETS: [(&[&str], KoRule, bool); 5] = [
    (&["aga", "bga", "french", "american"], KoRule::Situational, false),
    (&["japanese", "japan", "jp", "jpn", "korean", "korea", "日本", "한국"], KoRule::Simple, false),
    (CHINESE, KoRule::Positional, false),
    (&["nz", "zealand", "newzealand", "goe", "ing", "sst"], KoRule::Situational, true),
    (&["tromp", "tromptaylor", "tt"], KoRule::Positional, true),
];

/// Whether one of `words` is in `name`, such as "japanese" in "Japanese Rules (1989)".
fn mentions(name: &str, words: &[&str]) -> bool {
    let is_among = |word: &&str| {
        let mut parts = name.split(|letter: char| !letter.is_ascii_alphabetic());
        // Chinese and Japanese have no spaces between their words.
        parts.any(|part| part.eq_ignore_ascii_case(word)) || !word.is_ascii() && name.contains(word)
    };
    words.iter().any(is_among)
}

pub(crate) fn is_chinese(name: &str) -> bool {
    mentions(name, CHINESE)
}

/// The ko rule of a name that is spelt out as [`Rules::name`] does it.
pub(crate) fn spelt_ko_rule(name: &str) -> Option<KoRule> {
    let name = name.to_ascii_lowercase().replace([' ', '-', '_'], "");
    let spelt = KO_RULES.into_iter().find(|(ko, _)| name.starts_with(&format!("ko{ko}")));
    spelt.map(|(_, rule)| rule)
}

pub(crate) fn parse_komi(text: &str) -> Result<i32, TextError> {
    if let Ok(komi) = text.trim().replace(',', ".").parse::<f64>() {
        let quarters = komi * f64::from(QUARTERS);
        if quarters.fract() == 0.0 && quarters.abs() <= 4000.0 {
            return Ok(quarters as i32);
        }
    }
    Err(TextError::new(format!("the komi `{text}` is not a multiple of 0.25 from -1000 to 1000")))
}

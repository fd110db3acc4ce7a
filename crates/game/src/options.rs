use std::str::FromStr;

use crate::TextError;

/// Settings written `name=value,name=value`, such as those of a game.
///
/// ```
/// let options: plyward_game::Options = "pits=4,seeds=3".parse()?;
/// assert_eq!(options.get::<u8>("pits")?, Some(4));
/// assert_eq!(options.get::<u8>("komi")?, None);
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pairs: Vec<(String, String)>,
}

impl Options {
    /// These options with `name` set to `value`.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl std::fmt::Display) -> Self {
        self.pairs.retain(|(key, _)| key != name);
        self.pairs.push((name.to_owned(), value.to_string()));
        self
    }

    /// The value of `name` as it was written.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.pairs.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The value of `name`, or an error that names it if it does not parse.
    pub fn get<T: FromStr>(&self, name: &str) -> Result<Option<T>, TextError>
    where
        T::Err: std::fmt::Display,
    {
        let parse = |text: &str| {
            text.parse().map_err(|cause| TextError::new(format!("option {name}={text}: {cause}")))
        };
        self.text(name).map(parse).transpose()
    }

    /// The choice that the value of `name` spells, or an error that lists the spellings.
    pub fn choice<T: Copy>(
        &self,
        name: &str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, TextError> {
        let choose = |text: &str| {
            let chosen = choices.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(text));
            chosen.map(|&(_, choice)| choice).ok_or_else(|| {
                let spellings = Vec::from_iter(choices.iter().map(|choice| choice.0)).join(" or ");
                TextError::new(format!("option {name}={text}: expected {spellings}"))
            })
        };
        self.text(name).map(choose).transpose()
    }

    /// The value of `name`, which is `yes` or `no`.
    pub fn flag(&self, name: &str) -> Result<Option<bool>, TextError> {
        self.choice(name, &[("yes", true), ("no", false)])
    }

    /// Fails on any option that is not among `known`, so that a misspelling is not ignored.
    pub fn allow_only(&self, known: &[&str]) -> Result<(), TextError> {
        let Some((name, _)) = self.pairs.iter().find(|(name, _)| !known.contains(&name.as_str()))
        else {
            return Ok(());
        };
        Err(TextError::new(match known {
            [] => format!("unknown option `{name}`; there are no options here"),
            _ => format!("unknown option `{name}`; the options are {}", known.join(", ")),
        }))
    }
}

impl std::fmt::Display for Options {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut pairs =
            Vec::from_iter(self.pairs.iter().map(|(name, value)| format!("{name}={value}")));
        pairs.sort();
        out.write_str(&pairs.join(","))
    }
}

impl FromStr for Options {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let mut options = Self::default();
        for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
            let (name, value) = pair
                .split_once('=')
                .ok_or_else(|| TextError::new(format!("option `{pair}` is not name=value")))?;
            let name = name.trim();
            if options.text(name).is_some() {
                return Err(TextError::new(format!("option `{name}` is given twice")));
            }
            options.pairs.push((name.to_owned(), value.trim().to_owned()));
        }
        Ok(options)
    }
}

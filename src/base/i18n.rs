//! Languages, and translations written in Fluent.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::clock::Millis;
use super::error::Error;

/// A language that the bot speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Chinese in simplified characters.
    ZhCn,
    /// Chinese in traditional characters.
    ZhTw,
}

impl Lang {
    /// Every language.
    pub const ALL: &'static [Self] = &[Self::En, Self::ZhCn, Self::ZhTw];

    /// The language that serves a tag such as `en-GB`, `zh-hant` or `zh_CN.UTF-8`, if one does.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let tag = tag.trim().to_ascii_lowercase();
        let mut parts = tag.split(['-', '_', '.']);
        match (parts.next()?, parts.next()) {
            ("en", _) => Some(Self::En),
            ("zh", Some("hant" | "tw" | "hk" | "mo")) => Some(Self::ZhTw),
            ("zh", _) => Some(Self::ZhCn),
            _ => None,
        }
    }

    /// Its name for itself.
    pub fn name(self) -> &'static str {
        match self {
            Self::En => "English",
            Self::ZhCn => "简体中文",
            Self::ZhTw => "繁體中文",
        }
    }

    /// What goes between the items of a list.
    pub fn comma(self) -> &'static str {
        if self == Self::En { ", " } else { "、" }
    }

    /// The tag: `en`, `zh-CN` or `zh-TW`.
    pub fn tag(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::ZhCn => "zh-CN",
            Self::ZhTw => "zh-TW",
        }
    }
}

/// Trims, and makes full-width ASCII and every kind of space ordinary.
pub(crate) fn fold(text: &str) -> String {
    let ordinary = |character| match character {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        '\u{200b}' | '\u{feff}' | '\0' => None,
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    };
    text.chars().filter_map(ordinary).collect::<String>().trim().to_owned()
}

/// Something to say, not yet in any language: a translation key and its variables.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub(crate) key: Cow<'static, str>,
    args: Vec<(&'static str, Arg)>,
}

impl Phrase {
    /// The phrase with this key.
    pub fn new(key: impl Into<Cow<'static, str>>) -> Self {
        Self { key: key.into(), args: Vec::new() }
    }

    /// A span of time, rounded up, such as `5 h 12 min`. It can fill a variable of another phrase.
    pub fn duration(span: Duration) -> Self {
        let minutes = span.as_secs().div_ceil(60);
        match (span.as_secs_f64().ceil() as u64, minutes / 60, minutes % 60) {
            (seconds @ ..60, ..) => Self::new("span-seconds").with("seconds", seconds),
            (_, 0, minutes) => Self::new("span-minutes").with("minutes", minutes),
            (_, hours, 0) => Self::new("span-hours").with("hours", hours),
            (_, hours, minutes) => Self::new("span-both").with("hours", hours).with("minutes", minutes),
        }
    }

    pub(crate) fn span(span: Millis) -> Self {
        Self::duration(Duration::from_millis(span.max(0).unsigned_abs()))
    }

    /// Fills the variable `$name`.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Into<Arg>) -> Self {
        self.args.push((name, value.into()));
        self
    }
}

impl From<&'static str> for Phrase {
    fn from(key: &'static str) -> Self {
        Self::new(key)
    }
}

/// The value of a variable: text, an integer (which can select a plural), or another [`Phrase`].
#[derive(Clone, Debug, PartialEq)]
pub struct Arg(Value);

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Text(String),
    Number(f64),
    Phrase(Phrase),
}

macro_rules! args {
    ($($kind:ty),+ => |$value:ident| $make:expr) => {$(
        impl From<$kind> for Arg {
            fn from($value: $kind) -> Self {
                Self($make)
            }
        }
    )+};
}
args!(&str, String, &String, char => |text| Value::Text(text.to_string()));
args!(u8, u16, u32, u64, usize, i32, i64 => |number| Value::Number(number as f64));
args!(Phrase => |phrase| Value::Phrase(phrase));

/// The translations of one game or command, backed by the framework's own.
pub(crate) struct Catalog {
    bundles: Vec<(Lang, FluentBundle<FluentResource>)>,
    parent: Option<Arc<Catalog>>,
    /// The first phrase that it could not say in full, and why.
    pub flaw: OnceLock<String>,
}

impl Catalog {
    pub fn framework() -> Result<Self, Error> {
        let sources = [
            (Lang::En, include_str!("../../assets/locales/en.ftl")),
            (Lang::ZhCn, include_str!("../../assets/locales/zh-CN.ftl")),
            (Lang::ZhTw, include_str!("../../assets/locales/zh-TW.ftl")),
        ];
        Self::new(&sources, None)
    }

    pub fn new(sources: &[(Lang, &'static str)], parent: Option<Arc<Self>>) -> Result<Self, Error> {
        let mut bundles = Vec::new();
        for &(lang, source) in sources {
            let broken = |cause: String| Error::new(format!("the {} texts are broken: {cause}", lang.tag()));
            let resource = FluentResource::try_new(source.to_owned()).map_err(|(_, errors)| {
                let line = |at| source.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
                let errors: Vec<_> =
                    errors.iter().map(|it| format!("line {}: {it}", line(it.pos.start))).collect();
                broken(errors.join("; ") + "; each key must begin its line")
            })?;
            let id: unic_langid::LanguageIdentifier = lang.tag().parse().unwrap_or_default();
            let mut bundle = FluentBundle::new_concurrent(vec![id]);
            // Isolation marks would end up in pictures and in text that players copy.
            bundle.set_use_isolating(false);
            bundle.add_resource(resource).map_err(|errors| broken(format!("{errors:?}")))?;
            bundles.push((lang, bundle));
        }
        Ok(Self { bundles, parent, flaw: OnceLock::new() })
    }

    /// The phrase in `lang`, else in the first language that has it, else its bare key.
    pub fn say(&self, lang: Lang, phrase: &Phrase) -> String {
        self.find(lang, phrase).unwrap_or_else(|| {
            tracing::warn!(key = %phrase.key, "no translation has this key");
            self.flaw.get_or_init(|| format!("no translation has the key `{}`", phrase.key));
            phrase.key.to_string()
        })
    }

    /// Whether `lang` has a key, or the first language that stands in for it does.
    pub fn has_for(&self, lang: Lang, key: &str) -> bool {
        let first = self.bundles.first().map(|(first, _)| *first);
        self.bundles
            .iter()
            .any(|(has, bundle)| (*has == lang || Some(*has) == first) && bundle.has_message(key))
            || self.parent.as_ref().is_some_and(|parent| parent.has_for(lang, key))
    }

    pub fn find(&self, lang: Lang, phrase: &Phrase) -> Option<String> {
        // Variables are said by this catalog even when the pattern is its parent's.
        let (bundle, pattern) = std::iter::successors(Some(self), |catalog| catalog.parent.as_deref())
            .find_map(|catalog| {
                let wanted = catalog.bundles.iter().filter(|(has, _)| *has == lang);
                wanted
                    .chain(&catalog.bundles)
                    .find_map(|(_, bundle)| Some((bundle, bundle.get_message(&phrase.key)?.value()?)))
            })?;
        let args: FluentArgs = phrase.args.iter().map(|(name, arg)| (*name, self.value(lang, arg))).collect();
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned();
        if let Some(error) = errors.first() {
            self.flaw
                .get_or_init(|| format!("the {} translation of `{}` fails: {error}", lang.tag(), phrase.key));
        }
        Some(text)
    }

    fn value<'a>(&self, lang: Lang, arg: &'a Arg) -> FluentValue<'a> {
        match &arg.0 {
            Value::Text(text) => text.as_str().into(),
            Value::Number(number) => (*number).into(),
            Value::Phrase(phrase) => self.say(lang, phrase).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_map_to_the_script_that_their_readers_use() {
        for (tag, lang) in [("en-GB", Lang::En), ("zh", Lang::ZhCn), ("zh-Hans-HK", Lang::ZhCn)] {
            assert_eq!(Lang::from_tag(tag), Some(lang));
        }
        for tag in ["zh-hant", "zh_TW.UTF-8", "zh-HK"] {
            assert_eq!(Lang::from_tag(tag), Some(Lang::ZhTw));
        }
        assert_eq!(Lang::from_tag("de"), None);
    }

    #[test]
    fn every_language_has_every_key() {
        let keys = |source: &'static str| -> Vec<&str> {
            let entries = source.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_lowercase()));
            entries.filter_map(|line| line.split(' ').next()).collect()
        };
        let english = keys(include_str!("../../assets/locales/en.ftl"));
        assert_eq!(keys(include_str!("../../assets/locales/zh-CN.ftl")), english);
        assert_eq!(keys(include_str!("../../assets/locales/zh-TW.ftl")), english);
    }

    #[test]
    fn a_missing_language_falls_back_and_plurals_select() {
        let source = "cups = { $n ->\n [one] one cup\n *[other] { $n } cups\n }";
        let catalog = Catalog::new(&[(Lang::En, source)], None).unwrap();
        assert_eq!(catalog.say(Lang::ZhCn, &Phrase::new("cups").with("n", 1)), "one cup");
        assert_eq!(catalog.say(Lang::En, &Phrase::new("cups").with("n", 2)), "2 cups");
    }
}

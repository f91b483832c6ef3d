//! The bot's messages.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Group(i64),
    Private(i64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Post {
    pub id: i64,
    pub place: Place,
    /// A mention is `@` and the QQ number.
    pub text: String,
    pub picture: Option<Vec<u8>>,
    pub mentions: Vec<i64>,
    pub reply_to: Option<i64>,
}

impl Post {
    /// The numbers and labels that the text lists as `[1] Flip  [2] Undo`.
    pub fn choices(&self) -> Vec<(u32, String)> {
        self.text.lines().flat_map(choices_in).collect()
    }

    /// The number of the first choice whose label contains `label`.
    pub fn choice(&self, label: &str) -> Option<u32> {
        self.choices().into_iter().find(|(_, it)| it.contains(label)).map(|(number, _)| number)
    }

    /// The text above the choices.
    pub fn body(&self) -> String {
        self.text.lines().take_while(|line| choices_in(line).is_empty()).collect::<Vec<_>>().join("\n")
    }
}

fn choices_in(line: &str) -> Vec<(u32, String)> {
    let read = |choice: &str| {
        let (number, label) = choice.split_once("] ")?;
        Some((number.parse().ok()?, label.to_owned()))
    };
    line.strip_prefix('[').into_iter().flat_map(|rest| rest.split("  [")).filter_map(read).collect()
}

//! Remembers the printed buttons and prompt, and turns a typed line into an event.

use std::time::SystemTime;

use teahouse::adapter::{Chat, Event, Input, Key, KeyAction, Message, MessageId, Sender};

/// Who is typing, and in which chat.
#[derive(Clone)]
pub(crate) struct Speaker {
    pub chat: Chat,
    pub sender: Sender,
}

#[derive(Default)]
pub(crate) struct Screen {
    /// Each chat's last message that had buttons. The newest is last.
    menus: Vec<Menu>,
    /// The prompt that the next line answers.
    prompt: Option<MessageId>,
    last_id: u128,
}

/// The buttons of one message, in the order of their numbers.
struct Menu {
    message: MessageId,
    chat: Chat,
    keys: Vec<Key>,
}

impl Screen {
    /// Ids are stored, so they must differ from those of earlier runs.
    pub fn next_id(&mut self) -> u128 {
        self.last_id = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().max(self.last_id + 1);
        self.last_id
    }

    /// Remembers the buttons and the prompt of a message that is being printed.
    pub fn remember(&mut self, chat: &Chat, id: &MessageId, message: &Message) {
        // Old buttons are forgotten, so that a number typed later cannot press one.
        let has_keys = !message.rows.is_empty();
        self.menus.retain(|menu| menu.message != *id && !(has_keys && menu.chat == *chat));
        if has_keys {
            self.menus.push(Menu { message: id.clone(), chat: chat.clone(), keys: message.rows.concat() });
        }
        if message.asks.is_some() {
            self.prompt = Some(id.clone());
        }
    }

    /// A press if the line starts with a button's number, or else a message.
    pub fn event(&mut self, line: &str, Speaker { chat, sender }: Speaker) -> Event {
        let (id, prompt) = (self.next_id(), self.prompt.take());
        let menu = self.menus.iter().rfind(|menu| menu.chat == chat || menu.chat.id == sender.id);
        match menu.and_then(|menu| Some((menu, menu.press(line)?))) {
            Some((menu, input)) => {
                Event::new(id, menu.chat.clone(), sender, input).message(Some(menu.message.clone()))
            }
            None => Event::new(id, chat, sender, Input::Text(line.into())).reply_to(prompt),
        }
    }
}

impl Menu {
    /// A number presses that button, and any text after it answers the button's question.
    fn press(&self, line: &str) -> Option<Input> {
        let (number, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (&self.keys.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.action, rest) {
            (KeyAction::Press(data) | KeyAction::Ask { data, .. }, "") => Some(Input::Press(data.clone())),
            (KeyAction::Ask { data, .. }, text) => {
                Some(Input::Answer { data: data.clone(), text: text.into() })
            }
            _ => None,
        }
    }
}

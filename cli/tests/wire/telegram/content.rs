//! What a message may hold. Each check fails with the Bot API's own words.

use std::io::Cursor;

use serde_json::Value;

use super::call::Call;

const TEXT: usize = 4096;
const CAPTION: usize = 1024;
const ENTITIES: usize = 100;
const BUTTONS_PER_ROW: usize = 8;
const BUTTONS: usize = 100;
const BUTTON_DATA_BYTES: usize = 64;
const PHOTO_BYTES: usize = 10 << 20;
const PHOTO_WIDTH_PLUS_HEIGHT: u32 = 10_000;
const PHOTO_ASPECT: u32 = 20;

/// The parts of a message that an edit replaces.
#[derive(Clone, Debug, PartialEq)]
pub struct Content {
    pub text: String,
    pub entities: Vec<Value>,
    pub photo: Option<Vec<u8>>,
    pub markup: Value,
}

impl Content {
    /// Reads the content of a send or an edit, and fails if Telegram would refuse it.
    pub fn read(call: &Call) -> Result<Self, &'static str> {
        let params = &call.params;
        let (holder, photo) = match call.method.as_str() {
            "sendphoto" => (params, Some(photo(call, &params["photo"])?)),
            "editmessagemedia" => (&params["media"], Some(photo(call, &params["media"]["media"])?)),
            _ => (params, None),
        };
        let (text, entities, limit) = match photo {
            Some(_) => (&holder["caption"], &holder["caption_entities"], CAPTION),
            None => (&holder["text"], &holder["entities"], TEXT),
        };
        let (text, entities) = (text.as_str().unwrap_or_default().to_owned(), list(entities).to_vec());
        let length = text.encode_utf16().count();
        let fits = |entity: &Value| match (entity["offset"].as_u64(), entity["length"].as_u64()) {
            (Some(offset), Some(span @ 1..)) => offset + span <= length as u64,
            _ => false,
        };
        require(holder["parse_mode"].is_null(), "the stand-in reads entities, not markup")?;
        require(photo.is_some() || !text.trim().is_empty(), "message text is empty")?;
        require(length <= limit, "message is too long")?;
        require(entities.len() <= ENTITIES && entities.iter().all(fits), "can't parse entities")?;

        let content = Self { text, entities, photo, markup: params["reply_markup"].clone() };
        let narrow =
            list(&content.markup["inline_keyboard"]).iter().all(|row| list(row).len() <= BUTTONS_PER_ROW);
        require(narrow && content.buttons().count() <= BUTTONS, "reply markup is too long")?;
        for button in content.buttons() {
            let bytes = button["callback_data"].as_str().map_or(0, str::len);
            require(button["text"].as_str().is_some_and(|label| !label.is_empty()), "button text is empty")?;
            let styles = ["primary", "success", "danger"];
            let is_known = |style: &Value| styles.iter().any(|known| style == known);
            require(button.get("style").is_none_or(is_known), "invalid button style specified")?;
            require(
                button["url"].is_string() || (1..=BUTTON_DATA_BYTES).contains(&bytes),
                "BUTTON_DATA_INVALID",
            )?;
        }
        Ok(content)
    }

    /// The data of the button whose label contains `label`.
    pub fn button(&self, label: &str) -> Option<&str> {
        let found =
            self.buttons().find(|button| button["text"].as_str().is_some_and(|text| text.contains(label)));
        found?["callback_data"].as_str()
    }

    pub fn buttons(&self) -> impl Iterator<Item = &Value> {
        list(&self.markup["inline_keyboard"]).iter().flat_map(list)
    }
}

fn photo(call: &Call, reference: &Value) -> Result<Vec<u8>, &'static str> {
    let name = reference.as_str().and_then(|reference| reference.strip_prefix("attach://"));
    let file = call.files.get(name.unwrap_or("photo")).ok_or("there is no photo in the request")?;
    let header = image::ImageReader::with_format(Cursor::new(file), image::ImageFormat::Png);
    let (width, height) = header.into_dimensions().map_err(|_| "IMAGE_PROCESS_FAILED")?;
    let shapely = width.max(height) <= PHOTO_ASPECT * width.min(height);
    require(file.len() <= PHOTO_BYTES, "file is too big")?;
    require(shapely && width + height <= PHOTO_WIDTH_PLUS_HEIGHT, "PHOTO_INVALID_DIMENSIONS")?;
    Ok(file.clone())
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

//! Interned identifiers and strings.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Keyword, Mnemonic};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(u32);

#[derive(Default)]
pub(crate) struct Names {
    entries: Vec<Entry>,
    by_text: FxHashMap<Arc<[u8]>, Name>,
    /// Each spelling of a directive is looked up once.
    keywords: FxHashMap<Box<[u8]>, super::Kind>,
}

struct Entry {
    text: Arc<[u8]>,
    mnemonic: Option<Mnemonic>,
    /// For a `.local` of one macro call, its count in the module.
    local_number: Option<u32>,
}

impl Names {
    pub(crate) fn intern(&mut self, text: &[u8]) -> Name {
        if let Some(&name) = self.by_text.get(text) {
            return name;
        }
        let name = self.push(Entry {
            text: text.into(),
            mnemonic: Mnemonic::find(text),
            local_number: None,
        });
        self.by_text.insert(self.entry(name).text.clone(), name);
        name
    }

    /// A name that reads like `model` and equals no other, for a `.local` of one macro call.
    pub(crate) fn macro_local(&mut self, model: Name, number: u32) -> Name {
        self.push(Entry {
            text: self.entry(model).text.clone(),
            mnemonic: None,
            local_number: Some(number),
        })
    }

    /// The token for a word that starts with a dot, if ca65 knows the word.
    pub(crate) fn keyword(&mut self, text: &[u8]) -> Option<super::Kind> {
        if let Some(&kind) = self.keywords.get(text) {
            return Some(kind);
        }
        let kind = Keyword::find(&String::from_utf8_lossy(&text[1..]).to_ascii_lowercase())?;
        self.keywords.insert(text.into(), kind);
        Some(kind)
    }

    pub(crate) fn bytes(&self, name: Name) -> &[u8] {
        &self.entry(name).text
    }

    pub(crate) fn text(&self, name: Name) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(name))
    }

    pub(crate) fn mnemonic(&self, name: Name) -> Option<Mnemonic> {
        self.entry(name).mnemonic
    }

    pub(crate) fn is_macro_local(&self, name: Name) -> bool {
        self.entry(name).local_number.is_some()
    }

    /// What `.string` makes of a name. For a `.local`, that is ca65's own name for it.
    pub(crate) fn spelling(&self, name: Name) -> Cow<'_, str> {
        let text = self.text(name);
        let Some(number) = self.entry(name).local_number else {
            return text;
        };
        let prefix = text.get(..1).filter(|&first| first == "@" || first == "?");
        format!("{}LOCAL-MACRO_SYMBOL-{number:04X}", prefix.unwrap_or("")).into()
    }

    pub(crate) fn is_identifier(text: &[u8]) -> bool {
        text.first().is_some_and(|first| !first.is_ascii_digit())
            && text
                .iter()
                .all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
    }

    fn entry(&self, name: Name) -> &Entry {
        &self.entries[name.0 as usize]
    }

    fn push(&mut self, entry: Entry) -> Name {
        self.entries.push(entry);
        Name(self.entries.len() as u32 - 1)
    }
}

//! A field, button or text member, with its layout and its string made on demand.

use std::cell::OnceCell;
use std::rc::Rc;

use director_formats::text::TextMember;
use director_stage::text::{Fonts, TextLayout};
use lingo::Str;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Text {
    member: Rc<TextMember>,
    /// A check box or a radio button is checked.
    pub hilite: bool,
    #[serde(skip)]
    layout: OnceCell<Rc<TextLayout>>,
    #[serde(skip)]
    string: OnceCell<Str>,
}

impl Text {
    pub fn new(member: TextMember) -> Self {
        Self {
            member: Rc::new(member),
            hilite: false,
            layout: OnceCell::new(),
            string: OnceCell::new(),
        }
    }

    pub fn get(&self) -> &TextMember {
        &self.member
    }

    pub fn edit(&mut self) -> &mut TextMember {
        self.layout.take();
        self.string.take();
        Rc::make_mut(&mut self.member)
    }

    pub fn string(&self) -> &Str {
        self.string.get_or_init(|| self.member.content.text().into())
    }

    pub fn layout(&self, fonts: &Fonts) -> &Rc<TextLayout> {
        self.layout.get_or_init(|| Rc::new(TextLayout::new(&self.member, fonts)))
    }
}

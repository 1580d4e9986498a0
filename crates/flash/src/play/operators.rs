//! The actions that only turn values on the stack into another.

use swf::avm1::types::Action;

use super::Value;

#[derive(Default)]
pub struct Stack(pub Vec<Value>);

impl Stack {
    pub fn pop(&mut self) -> Value {
        self.0.pop().unwrap_or_default()
    }

    pub fn text(&mut self) -> String {
        self.pop().to_string()
    }

    /// In the order in which they were pushed.
    pub fn take<const N: usize>(&mut self) -> [Value; N] {
        let mut values: [Value; N] = std::array::from_fn(|_| self.pop());
        values.reverse();
        values
    }

    fn numbers<T>(&mut self, operate: impl Fn(f64, f64) -> T) -> T {
        let [left, right] = self.take();
        operate(left.number(), right.number())
    }

    fn texts<T>(&mut self, operate: impl Fn(String, String) -> T) -> T {
        let [left, right] = self.take();
        operate(left.to_string(), right.to_string())
    }

    /// The operators of Flash 5 go by the kinds of their operands.
    fn order(&mut self) -> Option<std::cmp::Ordering> {
        match self.take::<2>() {
            [Value::Text(left), Value::Text(right)] => left.partial_cmp(&right),
            [Value::Clip(left), Value::Clip(right)] => left.partial_cmp(&right),
            [Value::Undefined, Value::Undefined] => Some(std::cmp::Ordering::Equal),
            [Value::Undefined | Value::Clip(_), _] | [_, Value::Undefined | Value::Clip(_)] => None,
            [left, right] => left.number().partial_cmp(&right.number()),
        }
    }

    /// `None` for any other action. Flash 4 has 1 and 0 for truths.
    pub fn operate(&mut self, action: &Action, version: u8) -> Option<Value> {
        use Action::*;
        let truth = |it: bool| {
            if version > 4 { Value::Truth(it) } else { Value::Number(u8::from(it).into()) }
        };
        Some(match action {
            Add => self.numbers(|left, right| left + right).into(),
            Subtract => self.numbers(|left, right| left - right).into(),
            Multiply => self.numbers(|left, right| left * right).into(),
            Divide => match self.numbers(|left, right| left / right) {
                quotient if version <= 4 && !quotient.is_finite() => "#ERROR#".into(),
                quotient => quotient.into(),
            },
            Modulo => self.numbers(libm::fmod).into(),
            Increment => (self.pop().number() + 1.0).into(),
            Decrement => (self.pop().number() - 1.0).into(),
            Equals => truth(self.numbers(|left, right| left == right)),
            Less => truth(self.numbers(|left, right| left < right)),
            Equals2 => truth(self.order().is_some_and(|it| it.is_eq())),
            Less2 => truth(self.order().is_some_and(|it| it.is_lt())),
            Greater => truth(self.order().is_some_and(|it| it.is_gt())),
            And => truth(self.take::<2>().iter().all(Value::truth)),
            Or => truth(self.take::<2>().iter().any(Value::truth)),
            Not => truth(!self.pop().truth()),
            ToInteger => f64::from(self.pop().number() as i32).into(),
            ToNumber => self.pop().number().into(),
            ToString => self.text().as_str().into(),
            Add2 => match self.take::<2>() {
                [left @ Value::Text(_), right] | [left, right @ Value::Text(_)] => {
                    format!("{left}{right}").as_str().into()
                }
                [left, right] => (left.number() + right.number()).into(),
            },
            StringAdd => self.texts(|left, right| left + &right).as_str().into(),
            StringEquals => truth(self.texts(|left, right| left == right)),
            StringLess => truth(self.texts(|left, right| left < right)),
            StringLength | MBStringLength => (self.text().chars().count() as f64).into(),
            StringExtract | MBStringExtract => {
                let [text, first, count] = self.take();
                let count = if count.number() < 0.0 { usize::MAX } else { count.number() as usize };
                let part: String = text
                    .to_string()
                    .chars()
                    .skip((first.number() - 1.0) as usize)
                    .take(count)
                    .collect();
                part.as_str().into()
            }
            CharToAscii | MBCharToAscii => {
                f64::from(self.text().chars().next().map_or(0, u32::from)).into()
            }
            AsciiToChar | MBAsciiToChar => {
                let character = char::from_u32(self.pop().number() as u32).filter(|&it| it != '\0');
                String::from_iter(character).as_str().into()
            }
            PushDuplicate => self.0.last().cloned().unwrap_or_default(),
            _ => return None,
        })
    }
}

//! Operators and their precedence.

use super::keyword::Keyword;
use super::lexer::Token;
use super::parser::{Code, Parsed, Parser};
use super::term::{Term, followed_by};
use crate::bytecode::{Instruction, Operator};

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<Code> {
        self.binary(0).map(|term| self.value_of(term))
    }

    /// An expression of the operators that bind tighter than `looser`.
    pub fn binary(&mut self, looser: u8) -> Parsed<Term> {
        let mut left = self.unary()?;
        while let Some(operator) = self.operator().filter(|&next| next.precedence() > looser) {
            let operator_position = self.position;
            self.advance(1);
            let right = match self.binary(operator.precedence()) {
                Ok(right) => self.value_of(right),
                Err(_) if self.lenient => {
                    self.position = operator_position;
                    self.tokens[operator_position].token = Token::End;
                    break;
                }
                Err(failure) => return Err(failure),
            };
            let operands = followed_by(self.value_of(left), right);
            left = Term::Value(followed_by(operands, [Instruction::Binary(operator)]));
        }
        Ok(left)
    }

    fn operator(&self) -> Option<Operator> {
        match self.peek(0) {
            Token::Operator(operator) => Some(*operator),
            Token::Word(_, Some(Keyword::And)) => Some(Operator::And),
            Token::Word(_, Some(Keyword::Or)) => Some(Operator::Or),
            Token::Word(_, Some(Keyword::Mod)) => Some(Operator::Modulo),
            Token::Word(_, Some(Keyword::Contains)) => Some(Operator::Contains),
            Token::Word(_, Some(Keyword::Starts)) => Some(Operator::Starts),
            _ => None,
        }
    }

    pub fn unary(&mut self) -> Parsed<Term> {
        self.nested(|parser| {
            let operation = match parser.peek(0) {
                Token::Operator(Operator::Subtract) => Some(Instruction::Negate),
                Token::Operator(Operator::Add) => None,
                Token::Word(_, Some(Keyword::Not)) => Some(Instruction::Not),
                _ => return parser.operand().and_then(|operand| parser.postfix(operand)),
            };
            parser.advance(1);
            Ok(Term::Value(followed_by(parser.unary_value()?, operation)))
        })
    }

    pub fn unary_value(&mut self) -> Parsed<Code> {
        self.unary().map(|term| self.value_of(term))
    }
}

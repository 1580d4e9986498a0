//! The MovieUtilities XObject: the bits, letters and paths that Director 4's Lingo lacked.

use lingo::{Args, Result, Value};

use super::{Extension, computer};
use crate::Vm;
use crate::title::SEPARATORS;

macro_rules! of_bits {
    ($signature:literal, $operation:expr) => {
        ($signature, |vm, _, args| bits(vm, args, $operation))
    };
}

macro_rules! of_letter {
    ($signature:literal, $test:expr) => {
        ($signature, |vm, _, args| Ok(vm.text(&args[0])?.starts_with($test).into()))
    };
}

macro_rules! of_text {
    ($signature:literal, $change:expr) => {
        ($signature, |vm, _, args| text(vm, args, $change))
    };
}

pub(super) const EXTENSION: Extension = Extension {
    aliases: &["MovieUtilities"],
    methods: &[
        of_bits!("mBitAnd a, b", |a, b| a & b),
        of_bits!("mBitOr a, b", |a, b| a | b),
        of_bits!("mBitXOr a, b", |a, b| a ^ b),
        of_bits!("mBitNot a", |a, _| !a),
        of_letter!("mIsAlphaNum letter", char::is_alphanumeric),
        of_letter!("mIsAlpha letter", char::is_alphabetic),
        of_letter!("mIsUpper letter", char::is_uppercase),
        of_letter!("mIsLower letter", char::is_lowercase),
        of_letter!("mIsWhiteSpace letter", char::is_whitespace),
        of_letter!("mIsControl letter", char::is_control),
        of_letter!("mIsDigit letter", |it: char| it.is_ascii_digit()),
        of_letter!("mIsHex letter", |it: char| it.is_ascii_hexdigit()),
        of_letter!("mIsPunctuation letter", |it: char| it.is_ascii_punctuation()),
        of_letter!("mIsPrintable letter", |it: char| !it.is_control()),
        of_letter!("mIsGraphic letter", |it: char| !it.is_control() && !it.is_whitespace()),
        of_text!("mToUpperCase text", str::to_uppercase),
        of_text!("mToLowerCase text", str::to_lowercase),
        of_text!("mTrimWhiteChars text", |it| it.trim().to_owned()),
        of_text!("mNoPunct text", |it| it.replace(|it: char| it.is_ascii_punctuation(), "")),
        of_text!("mCRtoCRLF text", |it| it.replace('\r', "\r\n")),
        of_text!("mCRLFtoCR text", |it| it.replace("\r\n", "\r")),
        of_text!("mGetVolName path", |it| format!(
            "{}:",
            it.split(SEPARATORS).next().unwrap_or(it)
        )),
        ("mBitStringToNumber digits", |vm, _, args| {
            Ok((u32::from_str_radix(vm.text(&args[0])?.trim(), 2).unwrap_or(0) as i32).into())
        }),
        ("mGetSystemPath", |vm, _, _| Ok(computer::special_folder(vm, "system").into())),
        ("mGetWindowsPath", |vm, _, _| Ok(computer::special_folder(vm, "windows").into())),
    ],
    lacking: "
        mBitClear mBitSet mBitShiftL mBitShiftR mBitTest mDollarFormat mDrawLine mDrawOval mDrawPie
        mDrawPoly mDrawRect mDrawRoundRect mGetChildWindowNames mGetLineEnd mGetLineStart
        mGetMessage mGetNamedWindowHdl mGetWordEnd mGetWordStart mPrintLandscape mSetDefaultPath
        mStageToCast mStageToDIB mStageToPICT",
    ..Extension::xobject("MovUtils")
};

fn bits(vm: &Vm, args: Args, operation: fn(i32, i32) -> i32) -> Result<Value> {
    Ok(operation(vm.integer(&args[0])?, vm.integer(&args[1])?).into())
}

fn text(vm: &mut Vm, args: Args, change: fn(&str) -> String) -> Result<Value> {
    let changed = change(&vm.text(&args[0])?);
    lingo::Str::check_length(changed.len())?;
    vm.heap.grow(changed.len());
    Ok(changed.into())
}

//! How each Director orders and equates characters, as measured on the real programs.
//!
//! An order lists characters from least to greatest. A list of equals has groups between bars:
//! each character of a group is equal to the first. ASCII letters are equal to their capitals.

pub const MAC_ORDER: &str = "\
    \x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f\x10\x11\x12\x13\x14\x15\
    \x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f\x20\u{a0}!\"«»“”#$%&'‘’()*+,-./0123456789:;<=>?\
    @AÁÀÂÄÃÅaáàâäãåÆæBbCÇcçDdEÉÈÊËeéèêëFfﬁﬂGgHhIÍÌÎÏiíìîïJjKkLlMmNÑnñOÓÒÔÖÕØoóòôöõøŒœPpQqRrS\
    sßTtUÚÙÛÜuúùûüVvWwXxYyÿŸZz[\\]^_`{|}~\x7f†°¢£§•¶®©™´¨≠∞±≤≥¥µ∂∑∏π∫ªºΩ¿¡¬√ƒ≈∆…–—÷◊⁄€‹›‡·‚„\
    ‰\u{f8ff}ˆ˜¯˘˙˚¸˝˛ˇ";

pub const WINDOWS_4_ORDER: &str = "\
    \x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f\x10\x11\x12\x13\x14\x15\
    \x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f\x20\u{a0}!\"«»#$%&'‘’()*+,-./0123456789:;<=>?@A\
    ÁÀÂÄÃÅÆaáàâäãåæBbCÇcçDÐdðEÉÈÊËeéèêëFfGgHhIÍÌÎÏiíìîïJjKkLlMmNÑnñOÓÒÔÖÕØŒoóòôöõøœPpQqRrSŠs\
    šßTtUÚÙÛÜuúùûüVvWwXxYÝŸyýÿZz[\\]^_`{|}~\x7f€\u{81}‚ƒ„…†‡ˆ‰‹\u{8d}Ž\u{8f}\u{90}“”•–—˜™›\
    \u{9d}ž¡¢£¤¥¦§¨©ª¬\u{ad}®¯°±²³´µ¶·¸¹º¼½¾¿×Þþ÷";

/// From version 6 on, Director asks Windows. This is the answer of a Western system.
pub const WINDOWS_6_ORDER: &str = "\
    \x00\x01\x02\x03\x04\x05\x06\x07\x08\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\
    \x1b\x1c\x1d\x1e\x1f\x7f\u{81}\u{8d}\u{8f}\u{90}\u{9d}'-\u{ad}–—\x20\u{a0}\x09\x0a\x0b\
    \x0c\x0d!\"#$%&()*,./:;?@[\\]^ˆ_`{|}~¡¦¨¯´¸¿˜‘’‚“”„‹›+<=>±«»×÷¢£¤¥§©¬®°µ¶·†‡•…‰€0¼½¾1¹2²\
    3³456789aAªáÁàÀâÂäÄãÃåÅæÆbBcCçÇdDðÐeEéÉèÈêÊëËfFƒgGhHiIíÍìÌîÎïÏjJkKlLmMnNñÑoOºóÓòÒôÔöÖõÕø\
    ØœŒpPqQrRsSšŠßtTþÞ™uUúÚùÙûÛüÜvVwWxXyYýÝÿŸzZžŽ";

pub const WINDOWS_7_ORDER: &str = "\
    \x00\x01\x02\x03\x04\x05\x06\x07\x08\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\
    \x1b\x1c\x1d\x1e\x1f\x7f'-–—\x20\u{a0}\x09\x0a\x0b\x0c\x0d!\"#$%&()*,./:;?@[\\]^_`{|}~¦‘\
    ’‚“”„‹›¤ˆ+<=>±«»§©¬®°µ¶·…†‡•‰˜0123456789aAbBcCdDeEfFgGhHiIjJkKlLmMnN¹oOpPqQrRsStT™uUvVwW\
    xXyYzZàÀáÁâÂãÃƒ\u{81}´¥äÄ\u{90}€åÅ¸¨ºªæÆçÇ¾½èÈéÉ³²¿¯¼£êÊ\u{9d}\u{8d}ëËšŠìÌíÍœŒîÎïÏðÐñÑòÒ\
    žŽóÓ¢¡ôÔõÕöÖ÷×Ÿ\u{8f}øØùÙúÚûÛüÜýÝþÞÿß";

pub const MAC_EQUALS: &str = "\
    \x20\u{a0}|\"«»“”|'‘’|AÄÅáàâäãåÀÃÂÁ|CÇç|EÉéèêëÊËÈ|IíìîïÍÎÏÌı|NÑñ|OÖóòôöõØøÕÓÔÒ|UÜúùûüÚÛÙ\
    |YÿŸ|Ææ|Œœ";

pub const WINDOWS_4_EQUALS: &str = "\
    \x20\u{a0}|\"«»|'‘’|AÀÁÂÃÄÅÆàáâãäåæ|CÇç|DÐð|EÈÉÊËèéêë|IÌÍÎÏìíîï|NÑñ|OŒœÒÓÔÕÖØòóôõöø|SŠšß\
    |UÙÚÛÜùúûü|YŸÝýÿ|Þþ";

pub const WINDOWS_5_EQUALS: &str = "\
    Šš|Œœò|˜ñ|\u{9d}ô|žó|Ÿÿ|Àà|Áá|Ââ|Ãã|Ää|Åå|Ææ|Çç|Èè|Éé|Êê|Ëë|Ìì|Íí|Îî|Ïï|Ðð|Õõ|Öö|Øø|Ùù|Ú\
    ú|Ûû|Üü|Ýý|Þþ";

/// Small half-width katakana are equal to the large ones.
pub const JAPANESE_EQUALS: &str = "ｧｱ|ｨｲ|ｩｳ|ｪｴ|ｫｵ|ｯﾂ|ｬﾔ|ｭﾕ|ｮﾖ";

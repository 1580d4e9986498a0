on startMovie
  m = new(#text)
  m.html = "<b>one</b> <a href=a.htm>two</a> <a href=b>three</a>"
  put m.text
  put m.word[1].fontStyle
  put m.hyperlinks
  put m.word[3].hyperlinks
  put m.char[6].hyperlink
  put m.char[6].hyperlinkRange
  put m.char[1].hyperlinkRange
  put m.char[7].hyperlinkState
  m.char[5].hyperlinkState = #visited
  put m.char[7].hyperlinkState
  put m.useHypertextStyles
  put m.html contains "<b>one</b>"
  m.rtf = "{\rtf1{\fonttbl{\f0 Unheard Of;}}\fs36 caf\'e9}"
  put m.text
  put m.fontSize
  put m.missingFonts
  put m.substituteFont("Unheard Of", "Arial")
  put m.missingFonts
  put m.rtf contains "Arial"
end

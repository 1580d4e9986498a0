#!/bin/bash
# Makes files/ with ImageMagick: small pictures in each format, and as NAME.png what it reads back.
set -euo pipefail
cd "$(dirname "$0")/files"
make() {
    local name=$1 && shift
    convert -size 13x5 gradient:red-blue -fill lime -draw 'rectangle 2,1 5,2' -depth 8 -strip "$@" "$name"
    convert "$name" -auto-orient -strip "PNG32:$name.png"
}
make direct.pict -type TrueColor
make wide.pict -resize '300x2!' -type TrueColor
make indexed.pict -colors 6 -type Palette
make jpeg.pict -type TrueColor -compress JPEG
make direct.tga -type TrueColor -orient BottomLeft
make runs.tga -type TrueColor -compress RLE -orient TopLeft
make indexed.tga -colors 6 -type Palette -orient TopLeft
make lzw.tif -type TrueColor -compress LZW -define tiff:predictor=2 -define tiff:rows-per-strip=2
make indexed.tif -colors 6 -type Palette -compress RLE -define tiff:endian=msb
make bilevel.tif -monochrome -depth 1 -compress None
convert -size 4x1 -delay 20 -dispose None xc:red \
    -size 1x1 -delay 30 -dispose Previous -page +1+0 xc:lime \
    -delay 0 -dispose Background -page +2+0 xc:blue \
    -delay 40 -dispose None -page +3+0 xc:black -loop 0 patches.gif

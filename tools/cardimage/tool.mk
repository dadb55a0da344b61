cardimage_PARTS  := image
cardimage_SHARED := tools/levelrom/level.c tools/img2rom/resize.c
cardimage_LIBS   := -lz
NEEDS_cardimage  := lib:zlib=zlib1g-dev

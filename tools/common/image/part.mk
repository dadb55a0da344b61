# The system's build of stb, which saves seconds on a first `make play` and gets its security fixes.
image_LIBS  := -lpng -lgif -lstb -lexif
NEEDS_image := header:png.h=libpng-dev header:gif_lib.h=libgif-dev header:stb/stb_image.h=libstb-dev \
               header:libexif/exif-data.h=libexif-dev

# Those that the editor asks for, under /usr/share/fonts. The browser's and Windows' programs carry them.
set(fonts opentype/inter/Inter-Regular.otf opentype/inter/Inter-SemiBold.otf truetype/dejavu/DejaVuSansMono.ttf
          truetype/font-awesome/fontawesome-webfont.ttf)

#!/bin/sh
# Makes the GIF OUTPUT of drag_and_boost with ffmpeg's two-pass palette, from the very frames that
# Moonpool's GIF has: gif_peer.sh MOONPOOL OUTPUT. To get them with no loss, it records a video with
# a stand-in for ffmpeg, which keeps five frames in six as they come.
set -eu
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cat >"$folder/ffmpeg" <<END
#!/bin/sh
test "\$1" = -version || exec "$(command -v ffmpeg)" -v error -f rawvideo -pixel_format rgb0 \
  -video_size 800x600 -framerate 50 -i - -vf 'select=lt(mod(n\,6)\,5),setpts=N/50/TB' \
  -c:v qtrle -pix_fmt rgb24 "$folder/frames.mov"
END
chmod +x "$folder/ffmpeg"
PATH=$folder:$PATH "$1" drag_and_boost --headless --ticks 600 --record "$folder/unused.mp4"
ffmpeg -v error -i "$folder/frames.mov" -vf palettegen "$folder/palette.png"
ffmpeg -v error -y -i "$folder/frames.mov" -i "$folder/palette.png" -lavfi paletteuse -f gif "$2"

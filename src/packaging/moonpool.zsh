#compdef moonpool

_moonpool_bundled() {
  local -a scenes=(${(f)"$(_call_program scenes moonpool list)"})
  scenes=(${scenes/$'\t'/:})
  _describe scene scenes
}

_moonpool_scenes() {
  local -a sources=('files:scene:_files -g "*.lua(-.)"')
  [[ $line[1] == new ]] || sources+=('scenes:bundled scene:_moonpool_bundled')
  _alternative $sources
}

_moonpool_first_word() {
  _alternative 'scenes:scene:_moonpool_scenes' \
    'commands:command:((list\:"name the bundled scenes" new\:"write a starter scene"
      pack\:"make one file of a scene"))'
}

_arguments \
  '--headless[no window, as fast as possible]' \
  '--ticks=[stop after this many ticks]:ticks: ' \
  '--seed=[seed all randomness]:seed: ' \
  '*--set=[give a param a value]:NAME=VALUE: ' \
  '--screenshot=[save the last frame]:picture:_files -g "*.png(-.)"' \
  '--scale=[enlarge pictures and recordings]:factor: ' \
  '--record=[save the run as a GIF or a video]:recording:_files -g "*.(gif|mp4|webm)(-.)"' \
  '--record-from=[start recording at this tick]:tick: ' \
  '--csv=[save the plotted series]:table:_files -g "*.csv(-.)"' \
  '--threads=[threads for the engine]:threads: ' \
  '--timeout=[the limit on one tick or the set-up]:seconds: ' \
  '--memory=[the limit on memory]:MB: ' \
  '--profile[say where the time went]' \
  '--trust[lift the sandbox]' \
  '--from=[the bundled scene that new copies]:bundled scene:_moonpool_bundled' \
  '(-o --output)'{-o+,--output=}'[the file that pack writes]:packed file:_files -g "*.lua(-.)"' \
  '(- *)'{-h,--help}'[list the options]' \
  '(- *)--version[print the version]' \
  '1: :_moonpool_first_word' \
  '2:: :_moonpool_scenes'

// The scene process: it owns Lua and the engine, and does what the host's commands say.
#pragma once

int scene_process_main(void);

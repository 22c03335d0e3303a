// The names under which scenes know GLFW's keys and mouse buttons; NULL for those they do not.
#pragma once

const char *key_name(int key);
const char *mouse_button_name(int button);

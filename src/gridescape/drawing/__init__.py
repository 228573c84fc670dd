"""A scene says what is where at each tick; the terminal, images and page all show one."""

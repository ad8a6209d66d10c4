#include "tui/dialogs/dialogs.h"

enum { COMFORTABLE_WIDTH = 66 };

Rect dialog_frame(Rect area, const char *title, int width, int height, Rect *inside)
{
    Rect frame = rect_centre(area, width + 4, height + 2);
    *inside = draw_box(frame, title, true);
    return frame;
}

int dialog_text_width(Rect area)
{
    return MIN(area.width - 6, COMFORTABLE_WIDTH);
}

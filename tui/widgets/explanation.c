#include "tui/widgets/explanation.h"

void explanation_draw(Rect area, const char *title, const Paragraphs *paragraphs,
                      const char *footnote, const char *more_key)
{
    Rect inside = draw_box(area, title, false);
    int spare = inside.height;
    EACH (paragraph, *paragraphs) {
        int lines = draw_wrapped(inside, paragraph->style, paragraph->text);
        rect_take_top(&inside, lines);
        spare -= lines;
    }
    draw_box_footnote(area, DIM, footnote ? footnote : "");
    if (spare >= 0 || !more_key)
        return;
    int x = area.x + 2, y = area.y + area.height - 1, end = area.x + area.width;
    draw_span(&x, y, end, PLAIN, " ");
    draw_span(&x, y, end, ACCENT | BOLD, more_key);
    draw_span(&x, y, end, PLAIN, " more ");
}

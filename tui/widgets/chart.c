#include "tui/widgets/chart.h"

#include "core/base/printable.h"
#include "core/base/text.h"
#include "core/base/width.h"

#include <math.h>

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4, BRAILLE_BLANK = 0x2800, LABEL_WIDTH = 5 };

typedef struct {
    Rect area;
    unsigned char *cells;
    double low, high;
} Plot;

static void set_dot(Plot *plot, int x, int y)
{
    static const unsigned char bits[DOTS_DOWN][DOTS_ACROSS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    plot->cells[y / DOTS_DOWN * plot->area.width + x / DOTS_ACROSS] |=
        bits[y % DOTS_DOWN][x % DOTS_ACROSS];
}

static void join_dots(Plot *plot, int from_x, int from_y, int to_x, int to_y)
{
    int across = to_x - from_x, down = to_y - from_y;
    int length = MAX(MAX(across, MAX(down, -down)), 1);
    for (int i = 0; i <= length; i++)
        set_dot(plot, from_x + (int)lround((double)across * i / length),
                from_y + (int)lround((double)down * i / length));
}

static void choose_range(const Chart *chart, Plot *plot)
{
    plot->low = chart->from_zero ? 0 : (double)INFINITY;
    plot->high = -INFINITY;
    EACH (point, chart->points) {
        plot->low = fmin(plot->low, point->value);
        plot->high = fmax(plot->high, point->value);
    }
    double span = plot->high - plot->low;
    if (!(span > fabs(plot->high) * 1e-9))
        span = fmax(fabs(plot->high), 1) / 2;
    /* Round the ends outwards, so that the labels are short and the line is off the frame. */
    double unit = pow(10, floor(log10(span / 2))) / 2;
    plot->low = floor(plot->low / unit) * unit;
    plot->high = (floor((plot->high + (chart->from_zero ? span / 12 : 0)) / unit) + 1) * unit;
}

static int scale(double value, double from, double to, int dots)
{
    double share = (value - from) / (to - from);
    return isfinite(share) ? (int)lround(CLAMP(share, 0.0, 1.0) * (dots - 1)) : 0;
}

/* Every point is joined to the next, so a spike survives however many share a column. */
static void plot_points(const Chart *chart, Plot *plot, double first, double last)
{
    int previous_x = -1, previous_y = 0;
    EACH (point, chart->points) {
        int x = scale(point->step, first, last, plot->area.width * DOTS_ACROSS);
        int y = scale(point->value, plot->high, plot->low, plot->area.height * DOTS_DOWN);
        join_dots(plot, previous_x < 0 ? x : previous_x, previous_x < 0 ? y : previous_y, x, y);
        previous_x = x;
        previous_y = y;
    }
}

static void draw_cells(const Plot *plot, Style style)
{
    for (int y = 0; y < plot->area.height; y++) {
        Buffer row = {0};
        for (int x = 0; x < plot->area.width; x++) {
            unsigned dots = plot->cells[y * plot->area.width + x];
            bool upper = dots & 0x1b, lower = dots & 0xe4;
            if (dots && glyphs->unicode)
                utf8_encode(&row, BRAILLE_BLANK + dots);
            else
                buffer_add(&row, upper && lower ? ":" : upper ? "'" : lower ? "." : " ");
        }
        draw_text(plot->area.x, plot->area.y + y, plot->area.width, style, buffer_text(&row));
        buffer_free(&row);
    }
}

static const char *axis_label(Arena *arena, const Plot *plot, double value)
{
    double span = plot->high - plot->low;
    if (fabs(value) >= 1e15)
        return arena_format(arena, "%.0e", value);
    if (fabs(value) >= 1000)
        return text_from_quantity(arena, value);
    return arena_format(arena, "%.*f", CLAMP(1 - (int)floor(log10(span)), 0, 3), value);
}

static void draw_axes(Arena *arena, const Plot *plot, Rect frame, double first, double last)
{
    const Rect *area = &plot->area;
    int bottom = area->height - 1, rows[] = {0, bottom, bottom >= 4 ? bottom / 2 : 0};
    for (size_t i = 0; i < COUNT(rows); i++) {
        double value = plot->high - (plot->high - plot->low) * rows[i] / MAX(bottom, 1);
        draw_right(area->x - 1, area->y + rows[i], LABEL_WIDTH + 1, DIM,
                   axis_label(arena, plot, value));
    }
    draw_text(area->x - 1, frame.y + frame.height - 1, area->width / 2, DIM,
              arena_format(arena, " step %.0f ", first));
    if (last > first)
        draw_box_footnote(frame, DIM, arena_format(arena, "%.0f", last));
}

void chart_draw(Arena *arena, const Chart *chart, Rect area)
{
    Plot plot = {.area = draw_box(area, chart->title, false)};
    if (chart->points.count == 0) {
        int width = MIN(width_of(chart->empty_text), plot.area.width);
        draw_wrapped(rect_centre(plot.area, width, 2), DIM, chart->empty_text);
        return;
    }
    rect_take_left(&plot.area, LABEL_WIDTH + 1);
    if (plot.area.width < 1 || plot.area.height < 1)
        return;
    plot.cells = arena_zeroed(arena, (size_t)plot.area.width * (size_t)plot.area.height);
    double first = chart->points.items[0].step;
    double last = chart->points.items[chart->points.count - 1].step;
    choose_range(chart, &plot);
    plot_points(chart, &plot, first, last);
    draw_cells(&plot, chart->style);
    draw_axes(arena, &plot, area, first, last);
}

#include "tui/app.h"

#include <stdlib.h>
#include <string.h>

static const double NOTICE_SECONDS = 6;

View *view_new(App *app, const ViewKind *kind, size_t size)
{
    View *view = heap_zeroed(size);
    view->kind = kind;
    view->app = app;
    return view;
}

void view_free(View *view)
{
    if (view->kind->close)
        view->kind->close(view);
    editor_free(&view->search);
    arena_free(&view->arena);
    loop_free_later(view->app->deck->loop, view);
}

const char *view_search(const View *view)
{
    return editor_text(&view->search);
}

bool view_is_dialog(const View *view)
{
    return !(view->kind->context & IN_SCREENS);
}

static void insert(App *app, size_t at, View *view)
{
    memmove(&app->stack[at + 1], &app->stack[at], (app->depth++ - at) * sizeof(View *));
    app->stack[at] = view;
    app->dirty = true;
}

void app_push(App *app, View *view)
{
    /* Only a pile of unread messages can fill the stack. The oldest dialog makes room. */
    if (app->depth + 2 >= COUNT(app->stack))
        app->stack[2]->kind->act(app->stack[2], ACTION_BACK);
    insert(app, app->depth, view);
}

void app_close(View *view)
{
    App *app = view->app;
    size_t kept = 0;
    for (size_t i = 0; i < app->depth; i++)
        if (app->stack[i] != view)
            app->stack[kept++] = app->stack[i];
    app->depth = kept;
    app->dirty = true;
    if (view != app->launch && view != app->jobs && view != app->flags)
        view_free(view);
}

void app_show_screen(App *app, View *screen, View *over_it)
{
    while (app->depth > 0 && !view_is_dialog(app->stack[0]))
        app_close(app->stack[0]);
    if (over_it)
        insert(app, 0, over_it);
    insert(app, 0, screen);
    if (screen->kind->update)
        screen->kind->update(screen);
}

View *app_top(const App *app)
{
    return app->stack[app->depth - 1];
}

static void clear_notice(void *context)
{
    App *app = context;
    buffer_truncate(&app->notice, 0);
    app->dirty = true;
}

void app_notify(App *app, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = heap_vformat(format, arguments);
    va_end(arguments);
    clear_notice(app);
    buffer_add(&app->notice, text);
    free(text);
    app->notice_style = style;
    loop_start_timer(app->deck->loop, &app->notice_timer, NOTICE_SECONDS, clear_notice, app);
}

void app_copy(App *app, const char *what, const char *text)
{
    terminal_copy(text);
    app_notify(app, GOOD, "Sent %s to the terminal's clipboard.", what);
}

void app_hotspot(App *app, Hotspot hotspot)
{
    LIST_ADD(&app->frame, app->hotspots, hotspot);
}

#include "tui/dialogs/dialogs.h"

typedef struct {
    View view;
    Link *link;
    Callback reached;
    void *context;
    double since;
} Connecting;

static void draw(View *view, Rect area)
{
    Connecting *self = (Connecting *)view;
    Rect inside;
    dialog_frame(area, "Connecting", dialog_text_width(area), 1, &inside);
    draw_text(inside.x, inside.y, inside.width, PLAIN,
              arena_format(&view->app->frame, "Reaching %s through %s (%.0f s)", self->link->name,
                           connection_transport(self->link->connection),
                           clock_now() - self->since));
    view->app->wants_clock = true;
}

static void act(View *view, Action action)
{
    (void)action;
    app_close(view);
}

static void update(View *view)
{
    Connecting *self = (Connecting *)view;
    if (self->link->probing)
        return;
    app_close(view);
    if (self->link->probed) {
        self->reached(self->context);
        return;
    }
    Error error = {0};
    link_explain_failure(self->link, connection_error(self->link->connection), &error);
    pager_open_error(view->app, "Cannot connect", &error);
    error_clear(&error);
}

static const ViewKind connecting_kind = {
    .context = IN_WAIT, .draw = draw, .act = act, .update = update};

void connecting_open(App *app, const Cluster *cluster, Callback reached, void *context)
{
    Link *link = link_for(app->deck, cluster);
    if (!cluster_needs_probe(cluster) ||
        (link->probed && connection_state(link->connection) == CONNECTION_READY)) {
        reached(context);
        return;
    }
    Connecting *self = VIEW_NEW(Connecting, app, &connecting_kind);
    self->link = link;
    self->reached = reached;
    self->context = context;
    self->since = clock_now();
    link_probe(link);
    app_push(app, &self->view);
}

// Springs and rods: their fields, and the lists through which a body finds its own.
//
// A tie is one end of one link: the link's slot times 4, plus 2 for a rod, plus 1 for its end b.
#include "../state.h"

#define FIELD(field, ...)                                                                          \
  { .name = #field, .offset = offsetof(mp_link, field), __VA_ARGS__ }
#define END .type = MP_END, .initial.end = {.pivot = {MP_NONE, MP_NONE}}
#define LEFT_OUT .range = MP_NOT_NEGATIVE, .optional = true, .initial.number = MP_NONE
static const mp_field spring_fields[] = {
    FIELD(a, END),
    FIELD(b, END),
    FIELD(length, LEFT_OUT),
    FIELD(stiffness, LEFT_OUT),
    FIELD(damping, .range = MP_NOT_NEGATIVE),
    {0},
};
static const mp_field rod_fields[] = {
    FIELD(a, END), FIELD(b, END), FIELD(length, LEFT_OUT), FIELD(slack, .type = MP_BOOLEAN), {0},
};

static mp_link_row *link_in(const mp_world *world, mp_kind kind, uint32_t row) {
  return &(kind == MP_ROD ? world->links.rods : world->links.springs)[row];
}

static mp_kind kind_of_tie(uint32_t tie) {
  return tie & 2 ? MP_ROD : MP_SPRING;
}

static uint32_t row_of_tie(const mp_world *world, uint32_t tie) {
  return world->tables[kind_of_tie(tie)].slots.items[tie / 4].row;
}

static mp_link_row *link_of_tie(const mp_world *world, uint32_t tie) {
  return link_in(world, kind_of_tie(tie), row_of_tie(world, tie));
}

static mp_vector place_of(const mp_world *world, mp_end end) {
  return end.body ? mp_location(world, mp_body_row(world, end.body)) : end.pivot;
}

static double distance_of(const mp_world *world, const mp_link *link) {
  return mp_length(mp_minus(place_of(world, link->b), place_of(world, link->a)));
}

static void note_ties(mp_world *world, uint32_t row) {
  uint8_t *flags = &world->tables[MP_BODY].flags[row];
  uint8_t linked = world->bodies.first_tie[row] == MP_NOBODY ? 0 : MP_FLAG_LINKED;
  world->contacts.current &= (*flags & MP_FLAG_LINKED) == linked;
  world->links.current = false;
  *flags = (*flags & ~MP_FLAG_LINKED) | linked;
  mp_stir_body(world, row);
}

static void tie_up(mp_world *world, uint32_t tie, mp_end end) {
  uint32_t row = mp_body_row(world, end.body);
  if (row == MP_NO_ROW) return;
  mp_link_row *own = link_of_tie(world, tie);
  uint32_t next = world->bodies.first_tie[row];
  own->next[tie & 1] = next, own->previous[tie & 1] = MP_NOBODY;
  if (next != MP_NOBODY) link_of_tie(world, next)->previous[next & 1] = tie;
  world->bodies.first_tie[row] = tie;
  note_ties(world, row);
}

static void untie(mp_world *world, uint32_t tie, mp_end end) {
  uint32_t row = mp_body_row(world, end.body);
  if (row == MP_NO_ROW) return;
  const mp_link_row *own = link_of_tie(world, tie);
  uint32_t next = own->next[tie & 1], previous = own->previous[tie & 1];
  if (next != MP_NOBODY) link_of_tie(world, next)->previous[next & 1] = previous;
  if (previous != MP_NOBODY) {
    link_of_tie(world, previous)->next[previous & 1] = next;
  } else {
    world->bodies.first_tie[row] = next;
  }
  note_ties(world, row);
}

static void retie(mp_world *world, uint32_t tie, mp_end old, mp_end end) {
  if (old.body == end.body) return;
  link_of_tie(world, tie)->strain = link_of_tie(world, tie)->sag = 0;
  untie(world, tie, old);
  tie_up(world, tie, end);
}

static void store(mp_world *world, mp_kind kind, uint32_t row, const mp_link *link, bool is_new) {
  mp_link_row *kept = link_in(world, kind, row);
  if (is_new) *kept = (mp_link_row){0};
  uint32_t tie = world->tables[kind].slot_of_row[row] * 4 + (kind == MP_ROD ? 2 : 0);
  mp_link old = kept->link;
  retie(world, tie, old.a, link->a);
  retie(world, tie + 1, old.b, link->b);
  kept->link = *link;
  bool retied = old.a.body != link->a.body || old.b.body != link->b.body;
  if (retied) kept->first_distance = distance_of(world, link);
  if ((retied || old.length != link->length) &&
      (world->contacts.spared || mp_is_short(world, kept, kind == MP_ROD)))
    world->contacts.current = false;
}

static mp_status settle_rod(mp_world *world, mp_definition *definition, const mp_field *changed) {
  (void)changed;
  mp_link *link = &definition->link;
  if (link->a.body) link->a.pivot = MP_ORIGIN;
  if (link->b.body) link->b.pivot = MP_ORIGIN;
  if (link->a.body == link->b.body) {
    return mp_fail(world, MP_INVALID,
                   link->a.body ? "a link cannot join a body to itself"
                                : "a link needs a body at one end at least, not two pivots");
  }
  if (link->length != MP_NONE) return MP_OK;
  link->length = distance_of(world, link);
  if (isfinite(link->length)) return MP_OK;
  return mp_fail(world, MP_INVALID,
                 "the link's ends are too far apart for its length to be finite");
}

static mp_status settle_spring(mp_world *world, mp_definition *definition,
                               const mp_field *changed) {
  if (definition->link.stiffness != MP_NONE) return settle_rod(world, definition, changed);
  return mp_fail(world, MP_INVALID,
                 "a spring needs a finite stiffness: the force for each unit of stretch");
}

static void load_spring(const mp_world *world, uint32_t row, mp_definition *definition) {
  definition->link = world->links.springs[row].link;
}

static void load_rod(const mp_world *world, uint32_t row, mp_definition *definition) {
  definition->link = world->links.rods[row].link;
}

static void store_spring(mp_world *world, uint32_t row, const mp_definition *definition,
                         bool is_new) {
  store(world, MP_SPRING, row, &definition->link, is_new);
}

static void store_rod(mp_world *world, uint32_t row, const mp_definition *definition, bool is_new) {
  store(world, MP_ROD, row, &definition->link, is_new);
}

static void removing_spring(mp_world *world, uint32_t row) {
  store(world, MP_SPRING, row, &(mp_link){0}, false);
}

static void removing_rod(mp_world *world, uint32_t row) {
  store(world, MP_ROD, row, &(mp_link){0}, false);
}

const mp_kind_rules mp_spring_rules = {.name = "spring",
                                       .fields = spring_fields,
                                       .settle = settle_spring,
                                       .load = load_spring,
                                       .store = store_spring,
                                       .removing = removing_spring};

const mp_kind_rules mp_rod_rules = {.name = "rod",
                                    .fields = rod_fields,
                                    .settle = settle_rod,
                                    .load = load_rod,
                                    .store = store_rod,
                                    .removing = removing_rod};

bool mp_next_tie(const mp_world *world, mp_tie *tie) {
  uint32_t own = tie->next;
  if (own == MP_NOBODY) return false;
  mp_link_row *source = link_of_tie(world, own);
  *tie = (mp_tie){.next = source->next[own & 1],
                  .rod = own & 2,
                  .at_a = !(own & 1),
                  .row = row_of_tie(world, own),
                  .source = source,
                  .far = own & 1 ? source->link.a : source->link.b};
  return true;
}

static mp_id first_link(const mp_world *world, uint32_t row) {
  uint32_t tie = row == MP_NO_ROW ? MP_NOBODY : world->bodies.first_tie[row];
  if (tie == MP_NOBODY) return 0;
  return mp_table_id(&world->tables[kind_of_tie(tie)], row_of_tie(world, tie));
}

void mp_remove_links_of(mp_world *world, uint32_t row) {
  for (mp_id link; (link = first_link(world, row));) mp_remove(world, link);
}

mp_id mp_any_link(const mp_world *world, mp_id body) {
  return first_link(world, mp_body_row(world, body));
}

mp_link mp_link_defaults(const mp_world *world) {
  mp_definition definition;
  mp_defaults(world, MP_SPRING, &definition);
  return definition.link;
}

mp_status mp_add_spring(mp_world *world, const mp_link *spring, mp_id *id) {
  return mp_add(world, MP_SPRING, &(mp_definition){.link = *spring}, id);
}

mp_status mp_add_rod(mp_world *world, const mp_link *rod, mp_id *id) {
  return mp_add(world, MP_ROD, &(mp_definition){.link = *rod}, id);
}

mp_status mp_link_ends(mp_world *world, mp_id link, mp_vector ends[2]) {
  uint32_t row;
  mp_kind kind = mp_kind_of(link) == MP_ROD ? MP_ROD : MP_SPRING;
  mp_status status = mp_find(world, kind, link, &row);
  if (status) return status;
  ends[0] = place_of(world, link_in(world, kind, row)->link.a);
  ends[1] = place_of(world, link_in(world, kind, row)->link.b);
  return MP_OK;
}

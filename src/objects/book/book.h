// A book's state, shared by the files that place, draw and export it.
#pragma once

#include "assets/page_cache.h"
#include "objects/book/plan.h"

// One thing to draw: a leaf of the bound book, or one page that is laid out on its own.
typedef struct Piece {
    int leaf;
    Curl curl;
    int pages[2]; // On the front and the back, or NO_PAGE for a side that is blank or cannot be seen.
    double opacity;
    bool loose;
    Vec3 centre;   // Of a loose page, in the object's axes.
    double pixels; // How high to draw its pages.
} Piece;

typedef struct Book {
    Pages *pages;
    PageCache *cache;
    Block block;
    Plan *plan;
    MaterialImages material;
    Picture edges; // The lines on the side of a stack.
    Extent bound;  // Round all that the bound book ever does, in the block's axes.
    ARRAY(Piece) pieces;
    ARRAY(PageRequest) requests;
    Ticks last_drawn; // Only for guessing which frames come next. -1 before the first.
} Book;

// The book at one time.
typedef struct BookView {
    const Book *book;
    BookSettings settings;
    Pose pose, block_pose;
    Leaves leaves;
    double turned; // How many leaves are on the left, counting parts of those in the air.
    // A change of arrangement first lands the leaves and flattens the book, and then moves the pages apart.
    double bound; // From 1 in a stack to 0 once it is flat.
    double loose; // From 0 until then to 1 in a row or grid.
} BookView;

BookView book_view(const Object *object, Ticks time);

// The first page that is not yet turned. It is fractional while leaves are in the air.
double book_open_page(const BookView *view);

// For any leaf, resting or not.
Curl book_curl(const BookView *view, int leaf);

// Where the middle of a page is while the pages are loose, in the object's axes.
Vec3 book_page_place(const BookView *view, int page);

// How far a leaf has moved from the stack, in the object's axes. It goes with the page on its upper side.
Vec2 book_leaf_shift(const BookView *view, int leaf);

// What an automatic camera should show of the row or grid, in the object's axes.
Box book_loose_bounds(const BookView *view);

bool book_seen_from_behind(const BookView *view, const Moment *moment);

// Fills `book->pieces` with what the moment's camera can see of the view.
void book_list_pieces(Book *book, const BookView *view, const Moment *moment);

bool book_draw(Object *object, const Moment *moment, DrawList *list, Error *error);

// The cone and the finger, if the settings ask for them.
void book_draw_guides(const BookView *view, DrawList *list);

// Adds the outline of the cone that book_draw_guides would draw, as far as it is worth showing, in the block's axes.
void book_add_cone_extent(const Block *block, const Curl *curl, Extent *extent);

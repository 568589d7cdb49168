// A tree that grows from its root, node 0, and answers questions about ancestors in logarithmic time.
// Besides its parent, each node points to one far ancestor, chosen as in a skew-binary list.
#pragma once

#include <stdint.h>

// A zeroed array of these is a tree with just its root.
typedef struct {
  uint32_t parent, jump, depth;
} TreeNode;

// `parent` must be in the tree. To attach a node anew, attach all that lies below it anew too.
static inline void tree_attach(TreeNode *tree, uint32_t node, uint32_t parent) {
  const TreeNode *near = &tree[parent], *far = &tree[near->jump];
  uint32_t jump = near->depth - far->depth == far->depth - tree[far->jump].depth ? far->jump : parent;
  tree[node] = (TreeNode){parent, jump, near->depth + 1};
}

// The deepest ancestor that is no deeper than `depth`. A node is its own ancestor.
static inline uint32_t tree_ancestor(const TreeNode *tree, uint32_t node, uint32_t depth) {
  while (tree[node].depth > depth)
    node = tree[tree[node].jump].depth >= depth ? tree[node].jump : tree[node].parent;
  return node;
}

// The deepest common ancestor.
static inline uint32_t tree_meet(const TreeNode *tree, uint32_t a, uint32_t b) {
  a = tree_ancestor(tree, a, tree[b].depth);
  b = tree_ancestor(tree, b, tree[a].depth);
  while (a != b) {
    int is_far = tree[a].jump != tree[b].jump;
    a = is_far ? tree[a].jump : tree[a].parent;
    b = is_far ? tree[b].jump : tree[b].parent;
  }
  return a;
}

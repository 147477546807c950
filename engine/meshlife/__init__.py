"""Life beyond the square grid."""

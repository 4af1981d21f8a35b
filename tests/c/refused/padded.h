// The check for padding must refuse this, which shows that warnings are on and count as errors.
struct Padded {
    char first;
    int second;
};
